"""Prints a match's results and reload errors as they happen."""

from behave_studio.cli.terminal import print_diagnostics, say
from behave_studio.match.game import Result
from behave_studio.match.match import Match, Observer
from behave_studio.match.teams import side_name
from behave_studio.runtime.reload.result import Reload


def report_match(match: Match) -> None:
    match.observe(_MatchReporter(match))


def report_resumed_match(match: Match) -> None:
    """Says where play resumes, since this round's result may already have been printed."""
    say(f"Round {match.round + 1} plays on from {match.time:.1f} s.")
    report_match(match)


class _MatchReporter(Observer):
    def __init__(self, match: Match) -> None:
        self._match = match
        self._last_reload: Reload | None = None

    def reloaded(self, seat: int, reload: Reload) -> None:
        """The terminal has room for every mistake, and lets one click on its place."""
        if reload != self._last_reload:
            print_diagnostics(reload.diagnostics)
        self._last_reload = reload

    def round_ended(self, result: Result) -> None:
        match = self._match
        winner = result.winner
        outcome = "a draw" if winner is None else f"{side_name(match.names, match.teams, winner)} wins"
        say(f"Round {match.round + 1}: {outcome} after {match.time:.1f} s.")
