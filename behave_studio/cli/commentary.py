"""Tells the terminal how a match is going."""

from behave_studio.cli.terminal import complain, say
from behave_studio.match.game import Result
from behave_studio.match.match import Match, Observer
from behave_studio.runtime.reload.result import Reload


def commentate(match: Match) -> None:
    """Print its results and its reloads' mistakes as they come."""
    match.observe(_Commentary(match))


def commentate_again(match: Match) -> None:
    """Its round may already have had a result."""
    say(f"Round {match.round + 1} plays on from {match.time:.1f} s.")
    commentate(match)


class _Commentary(Observer):
    def __init__(self, match: Match) -> None:
        self._match = match
        self._last_reload: Reload | None = None

    def reloaded(self, seat: int, reload: Reload) -> None:
        """The terminal has room for every mistake, and lets one click on its place."""
        if reload != self._last_reload:
            complain(reload.diagnostics)
        self._last_reload = reload

    def round_ended(self, result: Result) -> None:
        match = self._match
        outcome = "a draw" if result.winner is None else f"{match.names[result.winner]} wins"
        say(f"Round {match.round + 1}: {outcome} after {match.time:.1f} s.")
