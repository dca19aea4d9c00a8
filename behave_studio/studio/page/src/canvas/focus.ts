const CANVAS = '[data-area="canvas"]';

export const canvasElement = () => document.querySelector<HTMLElement>(CANVAS)!;

/** A file that is only text has no canvas. */
export function focusCanvas(): void {
  document.querySelector<HTMLElement>(CANVAS)?.focus();
}

export function canvasHasFocus(): boolean {
  return Boolean(document.activeElement?.closest(CANVAS));
}
