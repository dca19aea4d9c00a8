"""What tests or an arena reached, by where each part is written, so that the page can find its card."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from behave_studio.lab.arena.usage import PartUsage
from behave_studio.lab.scenarios.coverage import BotCoverage, UnreachedPart, WrittenPart, written_part
from behave_studio.language.program import Part, Query
from behave_studio.studio.server.document.offsets import PageOffsets

_offsets = lru_cache(maxsize=32)(PageOffsets)
_real_path = lru_cache(maxsize=256)(os.path.realpath)


@dataclass(frozen=True)
class PartPlace:
    file: str
    line: int
    role: str
    """As in a `DocumentPart`, or "query", which has no `range`."""
    range: tuple[int, int] | None


@dataclass(frozen=True)
class PartMark:
    place: PartPlace
    is_reached: bool
    usage: PartUsage | None


@dataclass(frozen=True)
class ShownGap:
    label: str
    place: PartPlace


@dataclass(frozen=True)
class ShadedBot:
    name: str
    file: str
    counts: dict[str, tuple[int, int]]
    gaps: list[ShownGap]
    """The outermost parts that were never reached."""


@dataclass(frozen=True)
class Shading:
    bots: list[ShadedBot]
    marks: list[PartMark]
    texts: dict[str, str]
    """By file, the text that the places count in."""


def shading_of(bots: Sequence[BotCoverage], usage: Mapping[WrittenPart, PartUsage] | None = None) -> Shading:
    """A part that bots share is reached if any of them reached it."""
    marks: dict[PartPlace, PartMark] = {}
    texts = {}
    for bot in bots:
        for part, is_reached in bot.parts.items():
            place = place_of(part)
            texts[place.file] = part.range.source.text
            if is_reached or place not in marks:
                marks[place] = PartMark(place, is_reached, usage[written_part(part)] if usage else None)
    shaded = [
        ShadedBot(bot.name, bot.file, bot.counts, [_gap(gap) for gap in bot.gaps if gap.is_outermost])
        for bot in bots
    ]
    return Shading(shaded, list(marks.values()), texts)


def place_of(part: Part | Query) -> PartPlace:
    written = written_part(part)
    range = None if isinstance(part, Query) else _offsets(part.range.source.text).range(*part.range[1:])
    return PartPlace(_real_path(written.file), written.line, written.kind, range)


def _gap(gap: UnreachedPart) -> ShownGap:
    return ShownGap(gap.label, place_of(gap.part))
