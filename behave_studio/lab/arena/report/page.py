"""Fills in the report's template. Jinja escapes every value, so users' names stay text."""

from collections.abc import Sequence
from pathlib import PurePath

import jinja2

from behave_studio.lab.arena.report.heat_map import Backdrop, heat_map
from behave_studio.lab.arena.report.parts import coverage_of, outline, state_rows
from behave_studio.lab.arena.rounds import ArenaContest
from behave_studio.lab.arena.standings import Standings, wilson_interval
from behave_studio.lab.arena.watching import RoundToWatch
from behave_studio.language.diagnostics import printable
from behave_studio.language.program import Behaviour


def report_page(
    bot: Behaviour,
    standings: Standings,
    contest: ArenaContest,
    watch: Sequence[RoundToWatch],
    backdrop: Backdrop | None,
) -> str:
    """`bot` is the first of the standings, which must have played a round with `traces_first`."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["wilson_interval"] = wilson_interval
    environment.filters |= {
        "text": printable,
        "number": "{:,}".format,
        "percent": _percent,
        "width": "{:.2%}".format,
        "file_name": lambda path: printable(PurePath(path).name),
    }
    mine, activity = standings.bots[0], standings.activity
    return environment.get_template("page.html").render(
        bot=bot,
        mine=mine,
        standings=standings,
        contest=contest,
        watch=watch,
        activity=activity,
        heat_map=heat_map(mine.deaths, backdrop),
        states=state_rows(bot, activity),
        outline=outline(bot, activity),
        coverage=coverage_of(bot, activity),
    )


def _percent(share: float) -> str:
    return "<1%" if 0 < share <= 0.005 else f"{share:.0%}"
