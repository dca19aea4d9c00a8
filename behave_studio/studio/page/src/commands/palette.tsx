/** The command palette, and the same for files. */

import { showDialog } from "../design/Dialog.tsx";
import { fileIcon } from "../design/Icon.tsx";
import { Picker } from "../design/Picker.tsx";
import { report } from "../state/notices.ts";
import { chooseFile } from "../state/selection.ts";
import { studio } from "../state/store.ts";
import { availableCommands, runCommand, shortcutOf } from "./registry.ts";

export function showCommands(): void {
  const choices = availableCommands().filter(({ name }) => name !== "commands").map(({ name, label }) => ({
    label,
    hint: shortcutOf(name),
    pick: () => runCommand(name),
  }));
  showDialog("Commands", <Picker prompt="Find a command" choices={choices} />);
}

export function showFiles(): void {
  const choices = studio().files.map(({ file, name, kind, bundledWith }) => ({
    label: name,
    icon: fileIcon(kind),
    hint: bundledWith ?? "",
    pick: () => chooseFile(file).catch(report),
  }));
  showDialog("Files", <Picker prompt="Open a file" choices={choices} />);
}
