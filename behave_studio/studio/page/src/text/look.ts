/** The editor's colours, from the design tokens. */

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const tint = (token: string, percent: number) => `color-mix(in srgb, var(${token}) ${percent}%, transparent)`;

export const look = [
  syntaxHighlighting(HighlightStyle.define([
    { tag: tags.definition(tags.propertyName), color: "var(--flow)" },
    { tag: [tags.string, tags.special(tags.string)], color: "var(--action)" },
    { tag: tags.comment, color: "var(--dim)", fontStyle: "italic" },
    { tag: [tags.punctuation, tags.separator, tags.bracket], color: "var(--faint)" },
    { tag: [tags.labelName, tags.typeName, tags.meta], color: "var(--link)" },
  ])),
  EditorView.theme({
    "&": { height: "100%", fontSize: "12px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.65", fontVariantLigatures: "none" },
    ".cm-content": { padding: "8px 0" },
    ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
    ".cm-gutters": { background: "var(--panel)", color: "var(--faint)", border: "none" },
    ".cm-lineNumbers .cm-gutterElement": { padding: "0 6px 0 10px" },
    ".cm-activeLineGutter": { background: "none", color: "var(--text)" },
    ".cm-selectionBackground": { background: `${tint("--info", 28)} !important` },
    ".cm-selectedPart": { background: tint("--accent-fill", 15), padding: "2px 0" },
    ".cm-panels": { background: "var(--raised)", color: "var(--text)", borderColor: "var(--line)" },
    ".cm-textfield, .cm-button": { background: "var(--panel)", border: "1px solid var(--line)" },
    ".cm-tooltip": {
      background: "var(--card)",
      border: "1px solid var(--line-strong)",
      borderRadius: "var(--radius)",
      boxShadow: "var(--shadow-high)",
      fontSize: "12px",
      maxWidth: "440px",
    },
    ".cm-tooltip p": { margin: "4px 0" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", padding: "4px" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "3px 6px", borderRadius: "4px" },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--chosen)", color: "var(--text)" },
    ".cm-completionDetail": { color: "var(--dim)", fontFamily: "var(--sans)", fontStyle: "normal" },
    ".cm-completionIcon": { display: "none" },
  }),
];
