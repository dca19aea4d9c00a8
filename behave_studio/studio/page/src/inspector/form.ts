/** Lays a part's values out as one flat form, from the fields that the server declares. */

import type { FormField, KeyPath, Part, WrittenValue } from "../server/document.ts";
import type { Outline } from "../state/outline.ts";

/** One value, written or not. */
export interface Row {
  /** The same after an edit. */
  id: string;
  label: string;
  path: KeyPath;
  field: FormField;
  written?: WrittenValue;
  /** It has a button that takes it out. */
  isRemovable?: boolean;
  /** It is one of a list or mapping whose order the designer chooses. */
  isEntry?: boolean;
  /** It is not shown until the designer adds it. */
  isOffered?: boolean;
}

/** Rows, and links to the parts inside that have forms of their own. */
export interface Section {
  title: string;
  rows: Row[];
  links: Part[];
  /** Where one more entry can go. */
  more?: { noun: string; into: KeyPath; isNamed: boolean };
  help?: string;
}

const UNDECLARED: FormField = {
  key: "",
  control: "expression",
  expects: "",
  help: "",
  choices: [],
  isRequired: false,
  onlyUnder: null,
  form: null,
  holds: null,
  default: "",
};

export function formOf(part: Part, outline: Outline): Section[] {
  const form = new FormBuilder(part, outline);
  if (part.role === "node") form.addNode();
  else if (part.role === "file") form.addFile();
  else form.addKeys();
  return form.sections.filter(({ rows, links, more }) => rows.length || links.length || more);
}

export function rowsOf(part: Part, outline: Outline): Row[] {
  return formOf(part, outline).flatMap((section) => section.rows);
}

/** The field of the parent's form that the part is an entry of: `params`, for a param. */
export function fieldAbove(part: Part, outline: Outline): FormField | undefined {
  return outline.view.forms[outline.parent(part)?.kind ?? ""]?.find(({ key }) => key === part.slot);
}

class FormBuilder {
  readonly main: Section = { title: "", rows: [], links: [] };
  readonly sections = [this.main];

  constructor(readonly part: Part, readonly outline: Outline) {}

  addFile(): void {
    for (const field of this.outline.view.forms.file ?? []) {
      if (["text", "names"].includes(field.control)) this.#add(field, "key", []);
    }
  }

  addNode(): void {
    const { part, outline } = this, { palette, forms } = outline.view;
    const entry = palette.find(({ name }) => name === part.kind), inner = [...part.path, part.kind];
    const first = entry?.arguments[0];
    if (part.category === "machine") {
      forms.machine?.forEach((field) => this.#add(field, "key", part.childrenPath ?? inner));
    } else if (first?.key === part.kind && first.holds) {
      const written = part.values.filter(({ group }) => group === "argument");
      this.#addEntries(first, inner, written);
    } else {
      // A built-in kind's one argument has the kind's own name, and stands right after it.
      const isBuiltIn = first?.key === part.kind && part.category !== "action";
      entry?.arguments.forEach((field) => this.#add(field, "argument", isBuiltIn ? part.path : inner));
    }
    entry?.options.forEach((field) => this.#add(field, "option", part.path));
    const parentKind = part.slot ? undefined : outline.parent(part)?.kind;
    const rows = (forms.modifiers ?? []).flatMap((field) => {
      const row = this.#row(field, "modifier", part.path);
      const isThere = row.written || part.children.some(({ slot }) => slot === field.key);
      if (field.onlyUnder && !isThere) return field.onlyUnder === parentKind ? row : [];
      return { ...row, isRemovable: true, isOffered: !isThere };
    });
    this.sections.push({ title: "modifiers", rows, links: [] });
    this.#addStrays();
  }

  addKeys(): void {
    const { part, outline } = this;
    const fields = outline.view.forms[part.kind], above = fieldAbove(part, outline);
    const bare = part.values.find(({ key }) => key === "");
    if (fields) {
      fields.forEach((field) => this.#add(field, "key", part.path));
      // `nerve: 3` is short for the form's first key.
      const [first] = this.main.rows;
      if (first && bare) Object.assign(first, { written: bare, path: part.path });
    } else if (above?.holds?.inner) {
      const holds = { noun: above.holds.inner, isNamed: true, inner: null };
      const field = { ...UNDECLARED, key: `${holds.noun}s`, holds };
      this.#addEntries(field, [part.slot, part.label], part.values);
    } else {
      const field = { ...UNDECLARED, help: above?.help ?? "", isRequired: true };
      this.main.rows.push({ id: "value", label: "value", path: part.path, field, written: bare });
    }
    this.#addStrays();
  }

  #add(field: FormField, group: WrittenValue["group"], under: KeyPath): void {
    const row = this.#row(field, group, under), { key, holds, help } = field;
    const hasStates = this.part.children.some(({ role }) => role === "state");
    const isOfNoUse = !row.written && (key === "format" || (key === "initial" && !hasStates));
    if (field.control === "nodes" || (isOfNoUse && group === "key")) return;
    if (field.form) {
      const links = this.part.children.filter(({ slot }) => slot === key);
      const more = holds ? { ...holds, into: row.path } : undefined;
      this.sections.push({ title: key, rows: [], links, more, help });
    } else if (holds) {
      const { written } = row, isBare = written && !written.entries.length && written.text;
      const section = this.#addEntries(field, row.path, written?.entries ?? []);
      if (isBare) {
        section.rows.push({ ...row, field: { ...field, control: "expression" }, isRemovable: true });
      }
    } else this.main.rows.push(row);
  }

  #addEntries(field: FormField, into: KeyPath, entries: WrittenValue[]): Section {
    const holds = field.holds!;
    const rows = entries.map((written, index) => ({
      id: `${field.key} ${written.key || index}`,
      label: written.key || `${holds.noun} ${index + 1}`,
      path: written.path,
      field: UNDECLARED,
      written,
      isRemovable: true,
      isEntry: true,
    }));
    const section = { title: field.key, rows, links: [], more: { ...holds, into }, help: field.help };
    this.sections.push(section);
    return section;
  }

  #row(field: FormField, group: WrittenValue["group"], under: KeyPath): Row {
    const written = this.part.values.find((each) => each.key === field.key && each.group === group);
    const path = written?.path ?? [...under, field.key];
    return { id: `${group} ${field.key}`, label: field.key, path, field, written };
  }

  /** Keys that no field declares, such as a misspelt one: they can be read, and taken out. */
  #addStrays(): void {
    const shown = this.sections.flatMap(({ rows, more }) => [...rows.map(({ path }) => path), more?.into]);
    const taken = new Set(shown.map(String));
    for (const written of this.part.values.filter(({ path }) => !taken.has(String(path)))) {
      const { key, path } = written, label = key || "value";
      this.main.rows.push({ id: `stray ${key}`, label, path, field: UNDECLARED, written, isRemovable: true });
    }
  }
}
