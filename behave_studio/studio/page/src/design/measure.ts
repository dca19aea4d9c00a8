/** Text widths, so that a layout can size its boxes before they are drawn. */

/** These match the canvas's style sheets. */
const FONTS = {
  title: '600 13px "Inter Variable"',
  body: '400 12px "Inter Variable"',
  code: '400 11px "JetBrains Mono Variable"',
};
const context = new OffscreenCanvas(1, 1).getContext("2d")!;

export function loadFonts(): Promise<unknown> {
  return Promise.all(Object.values(FONTS).map((font) => document.fonts.load(font)));
}

export function textWidth(text: string, font: keyof typeof FONTS): number {
  context.font = FONTS[font];
  return Math.ceil(context.measureText(text).width);
}
