/** Parts go through the system's clipboard as YAML, so they paste into any file, or any editor. */

import { request } from "../server/connection.ts";
import type { Part } from "../server/document.ts";
import { load, stateOf } from "../state/buffers.ts";
import { canvasHasFocus } from "./focus.ts";

let lastCopy: { yaml: string; file: string } | undefined;

async function yamlOf(parts: Part[]): Promise<Blob> {
  const { file } = parts[0]!, edit = { edit: "copy", paths: parts.map(({ path }) => path) };
  await load(file);
  const { clipboard } = await request("edit", { file, text: stateOf(file)!.doc.toString(), edit });
  lastCopy = { yaml: clipboard!, file };
  return new Blob([clipboard!], { type: "text/plain" });
}

/** The write starts at once, with the text still to come: Safari allows it only during the key press. */
export function copyAsYaml(parts: Part[]): Promise<void> {
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": yamlOf(parts) })]);
}

/** The file that this was copied from, where its paths start. Windows changes the clipboard's line ends. */
export function sourceOf(yaml: string): string | null {
  return lastCopy?.yaml === yaml.replaceAll("\r\n", "\n") ? lastCopy.file : null;
}

/** The browser hands over the clipboard in this event without asking the designer for leave. */
export function onPaste(isWanted: () => boolean, paste: (yaml: string) => unknown): void {
  addEventListener("paste", (event) => {
    if (!canvasHasFocus() || !isWanted()) return;
    event.preventDefault();
    event.stopPropagation();
    paste(event.clipboardData?.getData("text/plain") ?? "");
  }, { capture: true });
}
