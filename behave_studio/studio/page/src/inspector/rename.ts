/** Renames a name in every file of the folder. */

import type { KeyPath, Part } from "../server/document.ts";
import { report } from "../state/notices.ts";
import { jumpTo } from "../state/selection.ts";
import { openStatus, studio } from "../state/store.ts";
import { editor } from "../text/editor.ts";
import type { Row } from "./form.ts";
import { askForName } from "./NameDialog.tsx";

const HELP = "It changes wherever it is used in this folder's behaviours and tests. Other files are left " +
  "unsaved, and one undo takes it all back.";

/** `where` says which mention of the name is meant. */
export function askToRename(old: string, where: { at: KeyPath; name?: string } | { offset: number }): void {
  if (!old) return report("Put the cursor on a name to rename it.");
  const edit = (to: string) => ({ edit: "rename", to, ...where });
  askForName({ title: `Rename ${old}`, verb: "Rename", help: HELP, old, keepsSelection: true, edit });
}

export function canRename(part: Part): boolean {
  const { files } = studio(), home = part.refersTo?.file ?? part.file;
  const hasName = typeof part.path.at(-1) === "string" || part.role === "definition";
  const isNamed = part.role === "node" ? part.refersTo?.path.length : part.role !== "file" && hasName;
  return Boolean(isNamed) && !openStatus()?.entry.bundledWith &&
    !files.some(({ file, bundledWith }) => bundledWith && file === home);
}

/** An inherited one is renamed from the file that has it. */
export async function renamePart(part: Part): Promise<void> {
  if (part.file !== studio().file) await jumpTo(part, part);
  askToRename(part.label, { at: part.path, name: part.label });
}

export function renameInText(): void {
  const { state } = editor, word = state.wordAt(state.selection.main.head);
  // Python counts an emoji once, and the editor twice.
  const offset = [...state.sliceDoc(0, word?.from)].length;
  askToRename(word ? state.sliceDoc(word.from, word.to) : "", { offset });
}

/** An event's field is a name that others use. Any other entry's key changes only here. */
export function renameEntry({ label: old, path: at }: Row, isDeclared: boolean): void {
  if (isDeclared) return askToRename(old, { at });
  const edit = (key: string) => ({ edit: "set_key", at, key });
  askForName({
    title: `Rename ${old}`,
    verb: "Rename",
    help: "It changes only here.",
    old,
    keepsSelection: true,
    edit,
  });
}
