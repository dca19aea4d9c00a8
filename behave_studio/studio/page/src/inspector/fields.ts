import type { DocumentView, FormField, Part } from "../server/document.ts";

/** Every field that the part may have, written or not. */
export function fieldsOf(part: Part, { palette, forms }: DocumentView): FormField[] {
  if (part.role !== "node") return forms[part.kind] ?? [];
  const entry = palette.find(({ name }) => name === part.kind);
  const own = part.category === "machine" ? forms.machine : entry?.arguments;
  return [...own ?? [], ...entry?.options ?? [], ...forms.modifiers ?? []];
}
