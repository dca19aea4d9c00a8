/** Long lines wrap, since the pane is narrow. The rest of a line hangs under its start, so the nesting still reads. */

import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const HANG = 2;

const indents = new MatchDecorator({
  regexp: /^ *\S/g,
  decorate(add, from, to) {
    const width = to - from - 1 + HANG;
    const style = `margin-left: ${width}ch; text-indent: -${width}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

export const wrapping = [
  EditorView.lineWrapping,
  ViewPlugin.define((view) => ({
    lines: indents.createDeco(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.lines = indents.createDeco(update.view);
    },
  }), { decorations: (plugin) => plugin.lines }),
];
