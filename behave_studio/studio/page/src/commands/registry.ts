/** Every command is one entry here. Keys, buttons and the command palette all go through it. */

import { report } from "../state/notices.ts";
import { describe, matches } from "./keys.ts";

export interface Command {
  name: string;
  label: string;
  /** The first is the one that is shown. */
  keys?: string[];
  /** Its keys work only while the focus is inside the element with this `data-area`. */
  area?: string;
  /** Its keys also work while a field or the text has the focus. */
  worksWhileTyping?: boolean;
  /** Its keys are only shown. The browser turns them into an event of its own, such as `paste`. */
  leavesKeysToBrowser?: boolean;
  isAvailable?(): boolean;
  run(): unknown;
}

const commands = new Map<string, Command>();

/** Gives a function that takes them out again, for a component's effect. */
export function register(...added: Command[]): () => void {
  for (const command of added) {
    if (commands.has(command.name)) throw new Error(`There are two commands called ${command.name}`);
    commands.set(command.name, command);
  }
  return () => added.forEach((command) => commands.delete(command.name));
}

export function availableCommands(): Command[] {
  return [...commands.values()].filter((command) => command.isAvailable?.() ?? true);
}

export function runCommand(name: string): void {
  const command = availableCommands().find((each) => each.name === name);
  if (command) Promise.resolve(command.run()).catch(report);
}

export function shortcutOf(name: string): string {
  const key = commands.get(name)?.keys?.[0];
  return key ? describe(key) : "";
}

export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    if (event.defaultPrevented || event.isComposing || target.closest("dialog")) return;
    if (target.matches("button, a, summary") && [" ", "Enter"].includes(event.key)) return;
    const isTyping = target.isContentEditable || target.matches("input, textarea, select");
    const command = availableCommands().find(({ keys, area, worksWhileTyping }) =>
      keys?.some((key) => matches(key, event)) && (worksWhileTyping || !isTyping) &&
      (!area || target.closest(`[data-area="${area}"]`))
    );
    if (!command || command.leavesKeysToBrowser) return;
    event.preventDefault();
    runCommand(command.name);
  });
}
