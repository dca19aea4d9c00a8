/** Completion and hover. Mistakes come with the document view, so the text and the canvas always agree. */

import { hoverTooltips, LSPClient, serverCompletion, type Transport } from "@codemirror/lsp-client";
import { onServer, request } from "../server/connection.ts";
import { reportUnlessOffline } from "../state/notices.ts";

const HARMLESS_TAGS = new Set(["P", "STRONG", "EM", "CODE", "PRE", "BR", "UL", "OL", "LI"]);
const listeners = new Set<(message: string) => void>();

const transport: Transport = {
  send: (message) => void request("lsp", { message }).catch(reportUnlessOffline),
  subscribe: (listener) => listeners.add(listener),
  unsubscribe: (listener) => listeners.delete(listener),
};

onServer("lsp", (message) => listeners.forEach((listener) => listener(message)));

export const languageServer = new LSPClient({
  extensions: [serverCompletion({ override: true }), hoverTooltips()],
  sanitizeHTML,
  // In effect none. A start that timed out would end completion for good, and a lost server has its banner.
  timeout: 2 ** 31 - 1,
});

export function connectLanguageServer(): void {
  if (languageServer.connected) languageServer.disconnect();
  languageServer.connect(transport);
}

/** The server escapes a designer's text. Even so, only plain formatting gets through here. */
function sanitizeHTML(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const element of body.querySelectorAll("*")) {
    if (!HARMLESS_TAGS.has(element.tagName)) element.replaceWith(element.textContent ?? "");
    else element.getAttributeNames().forEach((name) => element.removeAttribute(name));
  }
  return body.innerHTML;
}
