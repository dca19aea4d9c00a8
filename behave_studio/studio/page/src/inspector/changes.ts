/** The edits that the inspector and the sidebar's definitions make. */

import type { KeyPath, Part } from "../server/document.ts";
import type { Edit } from "../server/requests.ts";
import { applyEdit } from "../state/edits.ts";
import type { Outline } from "../state/outline.ts";
import { select } from "../state/selection.ts";
import { openStatus, studio } from "../state/store.ts";
import { type Row, rowsOf } from "./form.ts";

const FLAT_LIST = /^\[[^[\]]*\]$/;
const FLAT_MAPPING = /^\{\w+: .*\}$/;

export function isWritable(part: Part): boolean {
  return part.file === studio().file && !openStatus()?.entry.bundledWith;
}

/** The part is looked up again when the edit's turn comes, as an earlier edit may have moved it. */
export function editPart(part: Part, edit: (part: Part, outline: Outline) => Edit | null) {
  return applyEdit(() => {
    const { outline } = studio(), now = outline?.part(part.id);
    return outline && now ? edit(now, outline) : null;
  }, { keepsSelection: true });
}

function editRow(part: Part, { id }: Row, edit: (row: Row, part: Part) => Edit) {
  return editPart(part, (now, outline) => {
    const row = rowsOf(now, outline).find((each) => each.id === id);
    return row ? edit(row, now) : null;
  });
}

export function textOf({ written, field }: Row): string {
  const names = field.control === "names" || field.control === "list";
  if (!written?.items) return written?.text.trim() ?? "";
  if (names) return written.items.join(", ");
  return written.text.startsWith("[") ? written.text : `[${written.items.join(", ")}]`;
}

export function setRow(part: Part, row: Row, text: string) {
  return editRow(part, row, ({ path: at, field, written, isEntry }, now) => {
    const isNeeded = isEntry || (field.isRequired && !field.onlyUnder) || String(at) === String(now.path);
    if (!text) return isNeeded ? { edit: "set", at, value: null } : { edit: "remove", paths: [at] };
    if ((field.control !== "text" && FLAT_LIST.test(text)) || (!field.key && FLAT_MAPPING.test(text))) {
      return { edit: "set", at, yaml: text };
    }
    const items = text.split(",").map((each) => each.trim()).filter(Boolean);
    const isList = field.control === "list" || (field.control === "names" && (items[1] || written?.items));
    return { edit: "set", at, value: isList ? items : text };
  });
}

export function removeRow(part: Part, row: Row) {
  return editRow(part, row, ({ path }) => ({ edit: "remove", paths: [path] }));
}

/** `to` counts among its siblings as they are now. */
export function moveEdit(path: KeyPath, to: number): Edit {
  return { edit: "move", paths: [path], into: path.slice(0, -1), index: to };
}

/** Its own file's, under the same key. */
export function siblingsOf(part: Part, outline: Outline): Part[] {
  return outline.parent(part)?.children.filter(({ slot, file }) =>
    slot === part.slot && file === part.file
  ) ?? [];
}

export function movePart(part: Part, by: 1 | -1) {
  return editPart(part, (now, outline) => {
    const siblings = siblingsOf(now, outline), index = siblings.indexOf(now);
    return siblings[index + by] ? moveEdit(now.path, index + (by > 0 ? 2 : -1)) : null;
  });
}

export async function deletePart(part: Part): Promise<void> {
  const { outline, selection } = studio(), parent = outline?.parent(part);
  const edit = part.role === "node" ? "delete_nodes" : part.role === "state" ? "delete_states" : "remove";
  const result = await editPart(part, ({ path }) => ({ edit, paths: [path] }));
  const kept = studio().outline?.part(parent?.id);
  if (result && selection.includes(part.id)) select(kept && kept.role !== "file" ? [kept] : []);
}

/** Copies the definition or the root that it lies in into the open file, and selects the copy of the part. */
export async function override(part: Part): Promise<void> {
  const whole = studio().outline?.lineage(part)[1];
  if (!whole || !await applyEdit({ edit: "override", at: whole.path })) return;
  select([studio().outline!.atPath(part.path)]);
}
