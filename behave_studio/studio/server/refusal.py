"""The one way that a request is turned down."""

from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")


class RequestError(Exception):
    """The page acts on `code`, and shows the message."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def refusing(code: str, work: Callable[[], Answer]) -> Callable[[], Answer]:
    """The same work, but its ValueError refuses the request."""

    def attempt() -> Answer:
        try:
            return work()
        except ValueError as error:
            raise RequestError(code, str(error)) from error

    return attempt
