/** The commands that belong to no one area. */

import { redo, undo } from "@codemirror/commands";
import { focusCanvas } from "../canvas/focus.ts";
import { askForNewFile } from "../shell/NewFileDialog.tsx";
import { save } from "../state/buffers.ts";
import { editsMade } from "../state/edits.ts";
import { notify } from "../state/notices.ts";
import { type PaneName, showPane, toggleCanvasOnly, usePreferences } from "../state/preferences.ts";
import { goBack } from "../state/selection.ts";
import { openStatus, studio } from "../state/store.ts";
import { editor } from "../text/editor.ts";
import { showCommands, showFiles } from "./palette.tsx";
import { type Command, register } from "./registry.ts";

/** A field applies what was typed when it loses the focus, so a save takes the focus away for a moment. */
async function typingApplied(): Promise<void> {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    field.blur();
    field.focus();
  }
  await editsMade();
}

const unsavedFiles = () => Object.values(studio().statuses).filter((status) => status.isUnsaved);

function paneCommand(pane: PaneName, what: string, keys: string[] = []): Command {
  const run = () => showPane(pane);
  return { name: `pane.${pane}`, label: `Show or hide ${what}`, keys, worksWhileTyping: true, run };
}

register(
  {
    name: "commands",
    label: "Find a command",
    keys: ["Mod+k", "F1"],
    worksWhileTyping: true,
    run: showCommands,
  },
  { name: "file.open", label: "Open a file", keys: ["Mod+p"], worksWhileTyping: true, run: showFiles },
  { name: "file.new", label: "New behaviour", run: () => askForNewFile("starter") },
  {
    name: "file.extend",
    label: "Extend this behaviour in a new file",
    isAvailable: () => studio().outline?.root !== undefined,
    run: () => askForNewFile("extend"),
  },
  {
    name: "file.copy",
    label: "Copy this file",
    isAvailable: () => studio().file !== null,
    run: () => askForNewFile("copy"),
  },
  {
    name: "file.save",
    label: "Save",
    keys: ["Mod+s"],
    worksWhileTyping: true,
    async run() {
      const entry = openStatus()?.entry;
      await typingApplied();
      if (entry?.bundledWith) return notify("This file is bundled. Extend or copy it to make it yours.");
      return entry && save(entry.file);
    },
  },
  {
    name: "file.saveAll",
    label: "Save all",
    keys: ["Mod+Shift+s"],
    worksWhileTyping: true,
    run: () => typingApplied().then(() => Promise.all(unsavedFiles().map(({ entry }) => save(entry.file)))),
  },
  { name: "undo", label: "Undo", keys: ["Mod+z"], run: () => undo(editor) },
  { name: "redo", label: "Redo", keys: ["Mod+Shift+z", "Mod+y"], run: () => redo(editor) },
  {
    name: "back",
    label: "Go back",
    keys: ["Alt+ArrowLeft"],
    isAvailable: () => studio().trail.length > 0,
    run: () => goBack(),
  },
  {
    name: "focus.swap",
    label: "Move between the canvas and the text",
    keys: ["Mod+e"],
    worksWhileTyping: true,
    run() {
      if (editor.hasFocus) return focusCanvas();
      showPane("text", true);
      requestAnimationFrame(() => editor.focus());
    },
  },
  {
    name: "pane.canvasOnly",
    label: "Give the canvas the whole window, or bring the panes back",
    keys: ["Mod+."],
    worksWhileTyping: true,
    run: toggleCanvasOnly,
  },
  paneCommand("sidebar", "the sidebar", ["Mod+b"]),
  paneCommand("text", "the text"),
  paneCommand("inspector", "the inspector"),
  paneCommand("below", "the pane below", ["Mod+j"]),
  {
    name: "theme",
    label: "Switch between light and dark",
    run: () => usePreferences.setState(({ theme }) => ({ theme: theme === "dark" ? "light" : "dark" })),
  },
  { name: "licences", label: "Show the libraries' licences", run: () => open("licences.txt") },
);
