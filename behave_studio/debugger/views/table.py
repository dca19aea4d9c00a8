"""Every view, by name. Arguments are given as they are to a command."""

from collections.abc import Callable

from behave_studio.debugger.views import (
    answers,
    counts,
    decisions,
    maps,
    overview,
    queries,
    statuses,
    variables,
)

# fmt: off
VIEWS: dict[str, Callable[..., object]] = {view.__name__: view for view in (
    overview.status, overview.notices, overview.breakpoints, overview.timeline, overview.log, overview.stop,
    overview.breakpoint_part,
    counts.census, counts.next_agent, counts.profile, statuses.statuses,
    maps.maps, maps.map_tiles, maps.map_tile,
    decisions.behaviour, decisions.successors, decisions.decision, decisions.why, decisions.why_part,
    decisions.part_details, decisions.sketches,
    variables.params, variables.memory, queries.queries, answers.search, answers.death,
    answers.kept_test, overview.lane,
)}
# fmt: on
