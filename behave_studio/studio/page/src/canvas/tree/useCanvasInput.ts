import { useEffect } from "react";
import { select } from "../../state/selection.ts";
import { studio } from "../../state/store.ts";
import { canvasElement } from "../focus.ts";
import { showTreeMenu } from "./commands/index.ts";
import { isTreeShown } from "./editing.ts";
import { askForNode } from "./inserting.tsx";

/** While a tree is shown: a letter starts a new node's name, and the menu opens by mouse or by its key. */
export function useCanvasInput(): void {
  useEffect(() => {
    const canvas = canvasElement();
    const listening = new AbortController(), { signal } = listening;
    canvas.addEventListener("keydown", (event) => {
      if (
        !/^\p{L}$/u.test(event.key) || event.ctrlKey || event.metaKey || event.altKey || !isTreeShown()
      ) return;
      event.preventDefault();
      askForNode(event.key);
    }, { signal });
    canvas.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      const isByKey = event.target === canvas;
      const id = (event.target as Element).closest<HTMLElement>(".react-flow__node")?.dataset.id;
      const part = studio().outline?.part(id);
      if (!isByKey && !studio().selection.includes(id ?? "")) select(part ? [part] : []);
      canvas.focus();
      const card = isByKey && canvas.querySelector('[data-selected="true"]')?.getBoundingClientRect();
      showTreeMenu(card ? { clientX: card.left + 12, clientY: card.bottom + 4 } : event);
    }, { signal });
    return () => listening.abort();
  }, []);
}
