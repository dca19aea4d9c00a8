"""The notices on screen."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Literal

from behave_studio.language.diagnostics import Diagnostic

Level = Literal["error", "warning", "info", "success"]
_BY_URGENCY: tuple[Level, ...] = ("error", "warning", "info", "success")
BRIEFLY, FOR_A_WHILE = 3.0, 10.0
"""Seconds on screen."""


@dataclass(frozen=True)
class Notice:
    level: Level
    title: str
    text: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    offer: tuple[str, Callable[[], None]] | None = None
    """A button's words, and what it does."""


class Notices:
    """At most one notice a topic, the most urgent first."""

    def __init__(self) -> None:
        self._posted: dict[Hashable, Notice] = {}
        self._seconds_left: dict[Hashable, float] = {}

    def __iter__(self) -> Iterator[Notice]:
        distinct = dict.fromkeys(self._posted.values())  # a library's mistake reaches every bot that uses it
        return iter(sorted(distinct, key=lambda notice: _BY_URGENCY.index(notice.level)))

    def post(self, topic: Hashable, notice: Notice, seconds: float = float("inf")) -> None:
        self._posted[topic], self._seconds_left[topic] = notice, seconds

    def withdraw(self, topic: Hashable) -> None:
        self._posted.pop(topic, None)
        self._seconds_left.pop(topic, None)

    def dismiss(self, notice: Notice) -> None:
        for topic in [topic for topic, posted in self._posted.items() if posted == notice]:
            self.withdraw(topic)

    def accept_offer(self) -> None:
        """Do what the first notice with a button offers."""
        if offer := next((notice.offer for notice in self if notice.offer), None):
            _, act = offer
            act()

    def age(self, seconds: float) -> None:
        for topic, left in list(self._seconds_left.items()):
            self._seconds_left[topic] = left - seconds
            if left <= seconds:
                self.withdraw(topic)
