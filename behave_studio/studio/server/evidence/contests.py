"""The jobs that play many rounds: a comparison of two versions, and an arena that measures usage."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import joblib

from behave_studio.explain.naming import family_of
from behave_studio.lab.arena.report.parts import coverage_of
from behave_studio.lab.arena.rounds import ArenaContest, Entrant, play_rounds
from behave_studio.lab.arena.standings import Standings
from behave_studio.lab.arena.usage import usage_of
from behave_studio.lab.comparison.comparison import Comparison
from behave_studio.lab.comparison.findings import PartingGroup
from behave_studio.lab.comparison.revisions import load_revision
from behave_studio.language.addresses import successors
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour, why_unplayable
from behave_studio.language.storage.reading import reading_unsaved
from behave_studio.match.game import WrongCallError
from behave_studio.match.seats import take_seats
from behave_studio.studio.server.document.view import shown_mistake
from behave_studio.studio.server.evidence.contest_request import Baseline, ContestRequest
from behave_studio.studio.server.evidence.jobs import Updates
from behave_studio.studio.server.evidence.shading import place_of, shading_of
from behave_studio.studio.server.run.setup import lineup_of
from behave_studio.studio.server.session import PageSession

_MOST_FINDINGS = 12


def compare(request: ContestRequest, baseline: Baseline, session: PageSession) -> Updates:
    contest, new, _ = _set_up(request, session)
    preset = contest.entrants[0].preset
    old = _older_version(new, preset, baseline, session)
    if old.bundle == new.bundle:
        raise WrongCallError(
            f"`{new.name}` is the same as the {baseline} version, so there is nothing to compare"
        )
    comparison = Comparison(contest, Entrant.of(old, preset), contest.entrants[0], (old.name, new.name))
    texts = {place_of(part).file: part.range.source.text for part in family_of(new).parts}
    yield {"pairings": comparison.pairings, "texts": texts}
    paths = successors(old, new)
    with closing(comparison.play(request.rounds, _workers(request))) as progress:
        for _ in progress:
            findings = comparison.findings()
            groups = findings.groups[:_MOST_FINDINGS]
            yield {
                "done": comparison.rounds,
                "examples": {group.words: group.example for group in groups},
                "findings": replace(findings, groups=[]),
                "changed": len(comparison.changed),
                "groups": [_shown_group(group, new, paths) for group in groups],
                "records": [each.bots[0].won_drew_lost for each in (comparison.old, comparison.new)],
                "mistakes": [shown_mistake(fault, None) for fault in comparison.new.faults.values()],
            }


def measure_usage(request: ContestRequest, session: PageSession) -> Updates:
    contest, bot, names = _set_up(request, session)
    standings = Standings(names)
    with closing(
        play_rounds(replace(contest, traces_first=True), request.rounds, _workers(request))
    ) as played:
        for each in played:
            standings.add(each)
            activity = standings.activity
            yield {
                "done": standings.rounds,
                "records": [standings.bots[0].won_drew_lost],
                "shading": shading_of([coverage_of(bot, activity)], usage_of(bot, activity)),
                "mistakes": [shown_mistake(fault, None) for fault in standings.faults.values()],
            }


def _set_up(request: ContestRequest, session: PageSession) -> tuple[ArenaContest, Behaviour, list[str]]:
    """Also gives the judged bot, which is the first entrant, and every entrant's name."""
    workspace, setup = session.workspace, request.setup
    host = session.project.host_of_file(str(workspace.readable(setup.seats[0].file)))
    bots, seating, teams, stage = lineup_of(setup, host, workspace)
    seats = take_seats(bots, host)
    entrants = tuple(Entrant.of(behaviour, preset) for behaviour, preset, _ in seats if behaviour)
    reference = workspace.toolchain.host_reference or host.name
    assert seats[0].behaviour is not None
    contest = ArenaContest(reference, entrants, stage, setup.seed or 0, seating, teams=teams)
    return contest, seats[0].behaviour, [seat.title for seat in seats]


def _older_version(new: Behaviour, preset: str | None, baseline: Baseline, session: PageSession) -> Behaviour:
    """With every file that it uses as it was then."""

    def admit(path: Path) -> None:
        session.read(path)

    if baseline == "committed":
        old = load_revision(Path(new.file), "HEAD", new.host, admit)
    else:
        with reading_unsaved(admit):
            old = load(Path(new.file), new.host)
    if obstacle := why_unplayable(old, preset):
        raise WrongCallError(f"as it was {baseline}, {obstacle.message}")
    return old


def _workers(request: ContestRequest) -> int:
    return request.workers or max(1, int(joblib.cpu_count()) - 1)


def _shown_group(group: PartingGroup, new: Behaviour, paths: dict[str, str]) -> dict[str, Any]:
    """`paths` leads from the old version's parts to the new one's."""
    example, parting = group.example, group.example.parting
    before, after = parting.blame.old_part, parting.blame.new_part
    path = after.path if after else paths.get(before.path) if before else None
    return {
        "words": group.words,
        "rounds": group.rounds,
        "outcomes": group.outcomes_text,
        "gain": group.gain,
        "place": place_of(family_of(new).by_path[path]) if path else None,
        "seconds": parting.seconds,
        "params": parting.params,
        "old": {"outcome": example.old, "explanation": parting.old_explanation},
        "new": {"outcome": example.new, "explanation": parting.new_explanation},
    }
