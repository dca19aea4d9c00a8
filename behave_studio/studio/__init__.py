"""The editor in the browser: `server/` is its Python side, and `page/` its TypeScript."""
