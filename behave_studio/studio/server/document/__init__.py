"""Turns a behaviour's text into what the page draws. `page/src/server/document.ts` has the same shapes."""
