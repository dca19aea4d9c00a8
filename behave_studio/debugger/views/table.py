"""Every view, by name. Arguments are given as they are to a command."""

from collections.abc import Callable

from behave_studio.debugger.views import answers, decisions, overview, queries, variables

# fmt: off
VIEWS: dict[str, Callable[..., object]] = {view.__name__: view for view in (
    overview.status, overview.notices, overview.breakpoints, overview.timeline,
    decisions.behaviour, decisions.successors, decisions.decision, decisions.why, decisions.why_part,
    variables.params, variables.memory, variables.map_tiles, queries.queries, answers.search, answers.death,
    answers.kept_test,
)}
# fmt: on
