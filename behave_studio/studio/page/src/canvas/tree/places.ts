/** Where in a tree a node can go. What each kind takes is read from the palette and the forms. */

import type { FormField, KeyPath, PaletteEntry, Part } from "../../server/document.ts";
import type { Outline } from "../../state/outline.ts";

export interface Place {
  /** `inside`, `after`, `before`, or a key such as `else`. */
  label: string;
  /** The fields of an edit that puts nodes there. */
  destination: { at: KeyPath; side: "at" | "before" | "after" | "inside" };
}

/** The key of the main tree of a state, a transition or a named tree. */
const BODY_KEY = "do";

export const ROOT_PLACE: Place = { label: "tree", destination: { at: ["tree"], side: "at" } };

export function branchesOf(part: Part): Part[] {
  return part.children.filter((child) => child.role === "node");
}

/** In the order of the text, starting with the part itself. */
export function nodesUnder(part: Part): Part[] {
  return [part, ...branchesOf(part).flatMap(nodesUnder)];
}

export function isListed(part: Part): boolean {
  return typeof part.path.at(-1) === "number";
}

/** The items of its list. A node under a key such as `then` stands alone. */
export function siblingsOf(outline: Outline, part: Part): Part[] {
  return isListed(part) ? outline.parent(part)!.children.filter(isListed) : [part];
}

export function entryOf(outline: Outline, part: Part): PaletteEntry | undefined {
  return part.role === "node" ? outline.view.palette.find(({ name }) => name === part.kind) : undefined;
}

export function canHoldNodes(entry: PaletteEntry | undefined): boolean {
  return holdsList(entry) || !!entry?.options.some(holdsNode);
}

export function beside(part: Part, side: "before" | "after"): Place {
  return { label: side, destination: { at: part.path, side } };
}

/** Where a node goes that is put on this part, if it takes any. */
export function inside(outline: Outline, part: Part): Place | undefined {
  if (part.role !== "node") return inMainTree(outline, part);
  const entry = entryOf(outline, part);
  if (holdsList(entry)) return { label: "inside", destination: { at: part.path, side: "inside" } };
  const keys = entry?.options.filter(holdsNode).map(({ key }) => key) ?? [];
  const key = keys.find((each) => !isFilled(part, each)) ?? keys[0];
  return key ? under(part, key) : undefined;
}

/** The places that the part needs filled. The canvas draws an invitation in each. */
export function gapsOf(outline: Outline, part: Part): Place[] {
  const entry = entryOf(outline, part);
  if (part.role !== "node") return isFilled(part, BODY_KEY) ? [] : [inside(outline, part)!];
  if (holdsList(entry)) return part.children.some(isListed) ? [] : [inside(outline, part)!];
  return entry?.options.filter((field) => holdsNode(field) && field.isRequired && !isFilled(part, field.key))
    .map(({ key }) => under(part, key)) ?? [];
}

/** Every place at or next to the part, the likeliest first. */
export function placesAround(outline: Outline, part: Part): Place[] {
  const { forms } = outline.view;
  const isNode = part.role === "node";
  const fields = isNode ? [...entryOf(outline, part)?.options ?? [], ...forms.modifiers!] : forms[part.kind];
  const first = inside(outline, part);
  return [
    ...first ? [first] : [],
    ...isNode ? [beside(part, "after"), beside(part, "before")] : [],
    ...fields?.filter((field) => holdsNode(field) && field.key !== first?.label)
      .map(({ key }) => under(part, key)) ?? [],
  ];
}

/** It joins the list that is there. Otherwise it would turn a state's `selector` into a step of a sequence. */
function inMainTree(outline: Outline, owner: Part): Place {
  const body = owner.children.find(({ slot }) => slot === BODY_KEY);
  if (body && holdsList(entryOf(outline, body))) return { ...inside(outline, body)!, label: BODY_KEY };
  const isNamedTree = owner.role === "definition";
  return isNamedTree
    ? { label: BODY_KEY, destination: { at: owner.path, side: "at" } }
    : under(owner, BODY_KEY);
}

function under(part: Part, key: string): Place {
  return { label: key, destination: { at: [...part.path, key], side: "at" } };
}

function isFilled(part: Part, key: string): boolean {
  return part.children.some(({ slot }) => slot === key);
}

function holdsNode(field: FormField): boolean {
  return field.control === "node";
}

function holdsList(entry: PaletteEntry | undefined): boolean {
  return entry?.arguments[0]?.control === "nodes";
}
