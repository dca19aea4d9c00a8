/** A menu of commands at a point on the screen. */

import "./contextMenu.css";
import { type KeyboardEvent, useLayoutEffect, useRef } from "react";
import { create } from "zustand";
import { availableCommands, type Command, runCommand, shortcutOf } from "./registry.ts";

interface OpenMenu {
  x: number;
  y: number;
  groups: Command[][];
  focusedBefore: HTMLElement | null;
}

const EDGE = 6;
const useMenu = create<{ menu: OpenMenu | null }>(() => ({ menu: null }));

/** `names` has the commands in groups. Those that are not available now are left out. */
export function showContextMenu(at: { clientX: number; clientY: number }, names: string[][]): void {
  const available = new Map(availableCommands().map((command) => [command.name, command]));
  const groups = names.map((group) => group.flatMap((name) => available.get(name) ?? []))
    .filter((group) => group.length);
  const focusedBefore = document.activeElement as HTMLElement | null;
  if (groups.length) useMenu.setState({ menu: { x: at.clientX, y: at.clientY, groups, focusedBefore } });
}

function close(): void {
  const { menu } = useMenu.getState();
  useMenu.setState({ menu: null });
  menu?.focusedBefore?.focus();
}

export function ContextMenuHost() {
  const { menu } = useMenu();
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = frame.current;
    if (!menu || !element) return;
    element.style.left = `${Math.min(menu.x, innerWidth - element.offsetWidth - EDGE)}px`;
    element.style.top = `${Math.max(EDGE, Math.min(menu.y, innerHeight - element.offsetHeight - EDGE))}px`;
    element.focus();
  }, [menu]);

  function onKeyDown(event: KeyboardEvent) {
    const items = [...frame.current!.querySelectorAll("button")];
    const index = items.findIndex((item) => item === document.activeElement);
    const next = { ArrowDown: index + 1, ArrowUp: Math.max(index, 0) - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) items.at(next % items.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else if (event.key === "Enter" || event.key === " ") items[index]?.click();
    event.preventDefault();
  }

  return menu && (
    <div
      ref={frame}
      className="context-menu"
      role="menu"
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onContextMenu={(event) => event.preventDefault()}
      onBlur={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget) || useMenu.setState({ menu: null })}
    >
      {menu.groups.map((group) => (
        <div key={group[0]!.name} role="group">
          {group.map(({ name, label }) => (
            <button
              type="button"
              key={name}
              className="row"
              role="menuitem"
              onPointerMove={({ currentTarget }) => currentTarget.focus()}
              // Safari gives a clicked button no focus, which would close the menu before the click.
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => (close(), runCommand(name))}
            >
              <span className="row-label">{label}</span>
              <span className="row-hint">{shortcutOf(name)}</span>
            </button>
          ))}
        </div>
      ))}
    </div>
  );
}
