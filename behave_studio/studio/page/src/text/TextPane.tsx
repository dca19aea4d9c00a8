import { editor } from "./editor.ts";

function attach(element: HTMLElement | null): void {
  element?.append(editor.dom);
}

export function TextPane() {
  return <section className="text-pane" aria-label="Text" data-area="text" ref={attach} />;
}
