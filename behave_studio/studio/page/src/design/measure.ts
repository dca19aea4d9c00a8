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

/** Code, broken between words. The last line allowed has all the rest. */
export function wrapCode(text: string, width: number, mostLines = Infinity): string[] {
  const lines = [""];
  for (const word of text.split(/\s+/)) {
    const last = lines.at(-1)!, longer = `${last} ${word}`.trim();
    // A line does not end after its first short word, such as `when`.
    if (lines.length < mostLines && last.length > 5 && textWidth(longer, "code") > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

export function textWidth(text: string, font: keyof typeof FONTS): number {
  context.font = FONTS[font];
  return Math.ceil(context.measureText(text).width);
}
