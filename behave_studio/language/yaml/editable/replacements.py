"""The smallest replacements that turn a file's text into another."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

BYTE_ORDER_MARK = "\ufeff"
LINE_END = re.compile(r"\r\n?|\n")
_LINE = re.compile(r".*\n|.+")


class Replacement(NamedTuple):
    """`text` takes the place of `[start:end]`, in code points of the text as it was given."""

    start: int
    end: int
    text: str


def normalised(text: str) -> str:
    return LINE_END.sub("\n", text.removeprefix(BYTE_ORDER_MARK))


def replaced(text: str, replacements: Iterable[Replacement]) -> str:
    for start, end, new in sorted(replacements, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def replacements_for(given: str, new: str) -> list[Replacement]:
    """`new` is normalised. Lines that are added end as the first line of `given` does."""
    first_end = LINE_END.search(given)
    mark = given.startswith(BYTE_ORDER_MARK)
    pairs = [found.start() - count - mark for count, found in enumerate(re.finditer("\r\n", given))]
    return [
        Replacement(
            start + mark + bisect_left(pairs, start),
            end + mark + bisect_left(pairs, end),
            text.replace("\n", first_end[0] if first_end else "\n"),
        )
        for start, end, text in _differences(normalised(given), new)
    ]


def _shared(first: str, second: str) -> int:
    """How many characters both start with."""
    differing = (at for at, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))


def _differences(old: str, new: str) -> Iterator[Replacement]:
    # What both start and end with is left out, since matching lines takes quadratic time.
    head = old.rfind("\n", 0, _shared(old, new)) + 1
    old_lines, new_lines = _LINE.findall(old, head), _LINE.findall(new, head)
    while old_lines and new_lines and old_lines[-1] == new_lines[-1]:
        del old_lines[-1], new_lines[-1]
    starts = list(accumulate(map(len, old_lines), initial=head))
    for tag, low, high, new_low, new_high in SequenceMatcher(None, old_lines, new_lines).get_opcodes():
        if tag != "equal":
            before, after = "".join(old_lines[low:high]), "".join(new_lines[new_low:new_high])
            left = _shared(before, after)
            right = _shared(before[left:][::-1], after[left:][::-1])
            yield Replacement(starts[low] + left, starts[high] - right, after[left : len(after) - right])
