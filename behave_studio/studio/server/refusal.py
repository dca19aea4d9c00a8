"""The one way that a request is turned down."""


class RequestError(Exception):
    """The page acts on `code`, and shows the message."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
