"""Any web page can send requests to a loopback port. This is the one check that every request must pass."""

import hmac
import secrets

from websockets.http11 import Request

ADDRESS = "127.0.0.1"
_DEFAULT_HTTP_PORT = 80


class Gate:
    """The token is the first step of every path. A cookie would also go to every other port's server."""

    def __init__(self, port: int) -> None:
        self._token = secrets.token_urlsafe(24)
        self.host = ADDRESS if port == _DEFAULT_HTTP_PORT else f"{ADDRESS}:{port}"
        self.origin = f"http://{self.host}"
        self.url = f"{self.origin}/{self._token}/"

    def route(self, request: Request) -> str | None:
        """What follows the token, or None for a request that is refused."""
        token, slash, route = request.path.partition("?")[0].removeprefix("/").partition("/")
        origins = request.headers.get_all("Origin")
        # Browsers leave Origin out when they fetch a page, but never when they open a WebSocket.
        is_plain_fetch = not origins and "Upgrade" not in request.headers
        is_admitted = (
            hmac.compare_digest(token.encode(errors="replace"), self._token.encode())
            and slash
            and request.headers.get_all("Host") == [self.host]
            and (is_plain_fetch or origins == [self.origin])
        )
        return route if is_admitted else None
