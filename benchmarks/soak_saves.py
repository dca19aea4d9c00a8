"""A designer who never stops saving a copy of the bundled bots, and often gets it wrong."""

import re
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from behave_studio.match.match import Match, Observer
from behave_studio.runtime.reload.result import Reload

BROKEN_SHARE = 0.3


class Edit(NamedTuple):
    file: str
    old: str
    new: str
    """`{n}` stands for a number from 1 to 9, and `{save}` for one that never repeats."""


MISTAKES = (
    lambda text: text.replace("selector:", "selecter:"),
    lambda text: text.replace("when: ", "when: misspelt_sense and "),
    lambda text: text.replace("when: ", "when: (1 + "),
    lambda text: re.sub(r"\n  (?=\w)", "\n\t", text, count=1),
    lambda text: text + "params: {}\n",
    lambda text: text + "half_typed: [a, {b",
)


class Saver(Observer):
    """Saves one file at a time, and holds the match to what each save should have done."""

    def __init__(self, folder: Path, match: Match, edits: Sequence[Edit]) -> None:
        self.good = self.broken = 0
        self.failures: list[str] = []
        self._folder, self._match, self._edits, self._random = folder, match, edits, Random(0)
        self._originals = {edit.file: (folder / edit.file).read_text(encoding="utf-8") for edit in edits}
        self._live = {str(folder / file): text for file, text in self._originals.items()}
        """The last good text of each file."""
        self._broken: Edit | None = None
        self._awaited: set[str] = set()
        match.observe(self)

    @property
    def is_waiting(self) -> bool:
        """Some bot has not yet heard of the last save."""
        return bool(self._awaited)

    def save(self) -> None:
        """A mistake is always put right by the next save."""
        random, number = self._random, self.good + self.broken
        edit = self._broken or random.choice(self._edits)
        file, original = self._folder / edit.file, self._originals[edit.file]
        if edit.old not in original:
            raise RuntimeError(f"{edit.file} no longer has `{edit.old}` to edit")
        new = edit.new.format(n=random.randint(1, 9), save=number)
        text = f"# Save {number}\n{original.replace(edit.old, new)}"
        self._broken = edit if not self._broken and random.random() < BROKEN_SHARE else None
        if self._broken:
            text = random.choice(MISTAKES)(text)
            self.broken += 1
        else:
            self._live[str(file)] = text
            self.good += 1
        bots = (seat.behaviour for seat in self._match.seats)
        self._awaited = {bot.file for bot in bots if str(file) in bot.files}
        # Some editors write in place, and others rename a new file over the old.
        draft = random.choice([file, file.with_suffix(".draft")])
        draft.write_text(text, encoding="utf-8")
        draft.replace(file)

    def saved(self, reload: Reload) -> None:
        if (reload.behaviour is None) == bool(self._broken):
            self._awaited.discard(reload.file)
        else:
            self._fail(f"{reload.file} was wrongly taken or refused", reload.diagnostics)

    def check(self) -> None:
        """Every bot has heard of the save, and every agent runs the last good text of each of its files."""
        for file in self._awaited:
            self._fail(f"{file} never heard of it")
        for agent in self._match.agents.values():
            for file, text in agent.behaviour.bundle["files"].items():
                if text != self._live.get(file, text):
                    self._fail(f"{agent.behaviour.name} runs the wrong version of {file}")

    def _fail(self, what: str, details: Sequence[object] = ()) -> None:
        self.failures.append(what)
        print(f"save {self.good + self.broken}: {what}", *details, sep="\n", flush=True)
