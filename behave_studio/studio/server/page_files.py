"""The built page, as HTTP responses."""

from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Response

_PLAIN_TEXT = "text/plain; charset=utf-8"
# Not `mimetypes`: on Windows it reads the registry, which often calls a script plain text.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


class PageFiles:
    """Read once. A route is only ever looked up, never made into a path, and a rebuild disturbs nothing."""

    def __init__(self, built: Path, host: str) -> None:
        files = (file for file in built.rglob("*") if file.is_file())
        self._contents = {file.relative_to(built).as_posix(): file.read_bytes() for file in files}
        # CodeMirror writes its styles into the page.
        self._policy = (
            "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self' 'unsafe-inline'; "
            f"font-src 'self'; img-src 'self' data: blob:; connect-src ws://{host}; "
            "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )

    def file(self, route: str) -> Response:
        name = route or "index.html"
        if name not in self._contents:
            return self.message(HTTPStatus.NOT_FOUND, "There is no such page.")
        content_type = _CONTENT_TYPES.get(Path(name).suffix, _PLAIN_TEXT)
        return self._response(HTTPStatus.OK, content_type, self._contents[name])

    def message(self, status: HTTPStatus, text: str) -> Response:
        return self._response(status, _PLAIN_TEXT, text.encode())

    def _response(self, status: HTTPStatus, content_type: str, body: bytes) -> Response:
        headers = {
            "Content-Type": content_type,
            "Content-Length": str(len(body)),
            "Content-Security-Policy": self._policy,
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-store",
            "Connection": "close",
        }
        return Response(status.value, status.phrase, Headers(headers), body)
