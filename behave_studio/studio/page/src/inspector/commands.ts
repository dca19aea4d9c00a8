import { canvasHasFocus } from "../canvas/focus.ts";
import { register } from "../commands/registry.ts";
import { showPane } from "../state/preferences.ts";
import { selectedParts } from "../state/selection.ts";
import { openStatus, studio } from "../state/store.ts";
import { editor } from "../text/editor.ts";
import { override } from "./changes.ts";
import { canRename, renameInText, renamePart } from "./rename.ts";

const shown = () => selectedParts().at(-1);

/** The machine canvas renames a state on its card. */
function isRenamedInPlace(): boolean {
  return shown()?.role === "state" && canvasHasFocus();
}

register(
  {
    name: "rename.inText",
    label: "Rename the name at the cursor",
    keys: ["F2"],
    worksWhileTyping: true,
    isAvailable: () => editor.hasFocus && !editor.state.readOnly,
    run: renameInText,
  },
  {
    name: "rename",
    label: "Rename the selection everywhere",
    keys: ["F2"],
    isAvailable: () => selectedParts().slice(-1).some(canRename) && !isRenamedInPlace(),
    run: () => renamePart(shown()!),
  },
  {
    name: "override",
    label: "Override the selection in this file",
    isAvailable: () =>
      selectedParts().slice(-1).some(({ file }) => file !== studio().file) &&
      !openStatus()?.entry.bundledWith,
    run: () => override(shown()!),
  },
  {
    name: "inspector.focus",
    label: "Edit the selection's values",
    keys: ["Mod+i"],
    worksWhileTyping: true,
    run() {
      showPane("inspector", true);
      const first = ".inspector-form section :is(textarea, select, button):not(.icon-button)";
      requestAnimationFrame(() => document.querySelector<HTMLElement>(first)?.focus());
    },
  },
);
