"""The notices that every view shows."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Literal

from behave_studio.language.diagnostics import Diagnostic

NoticeLevel = Literal["error", "warning", "info", "success"]
_BY_URGENCY: tuple[NoticeLevel, ...] = ("error", "warning", "info", "success")
BRIEFLY, FOR_A_WHILE = 3.0, 10.0
"""Seconds on screen."""


@dataclass(frozen=True)
class Notice:
    level: NoticeLevel
    title: str
    text: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    offer: str = ""
    """The name of a command that it offers as a button."""
    offer_arguments: tuple[tuple[str, int | str], ...] = ()

    @property
    def id(self) -> str:
        return f"{hash(self):x}"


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

    def tell(self, level: NoticeLevel, title: str, text: str = "") -> None:
        """The answer to a command. It replaces the answer before it."""
        self.post("answer", Notice(level, title, text), FOR_A_WHILE if level == "error" else BRIEFLY)

    def withdraw(self, topic: Hashable) -> None:
        self._posted.pop(topic, None)
        self._seconds_left.pop(topic, None)

    def dismiss(self, id: str) -> None:
        for topic in [topic for topic, posted in self._posted.items() if posted.id == id]:
            self.withdraw(topic)

    def age(self, seconds: float) -> None:
        for topic, left in list(self._seconds_left.items()):
            self._seconds_left[topic] = left - seconds
            if left <= seconds:
                self.withdraw(topic)
