"""How much each part of a behaviour was used in an arena."""

from collections import defaultdict
from typing import NamedTuple

from behave_studio.lab.arena.activity import Activity
from behave_studio.lab.scenarios.coverage import WrittenPart, written_part
from behave_studio.language.program import Behaviour, State, walk


class PartUsage(NamedTuple):
    runs: int
    failures: int
    share: float
    """A state's share of the time in play. For any other part, its runs for each decision, at most 1."""


def usage_of(bot: Behaviour, activity: Activity) -> dict[WrittenPart, PartUsage]:
    """The uses of a named tree are added up."""
    totals: defaultdict[WrittenPart, PartUsage] = defaultdict(lambda: PartUsage(0, 0, 0.0))
    for part in walk(bot.root) if bot.root else ():
        runs, before = activity.runs[part.path], totals[written := written_part(part)]
        if isinstance(part, State):
            share = activity.state_seconds.get(part.path, 0) / (activity.seconds or 1)
        else:
            share = runs / (activity.decisions or 1)
        failures = before.failures + activity.failures[part.path]
        totals[written] = PartUsage(before.runs + runs, failures, min(1.0, before.share + share))
    return dict(totals)
