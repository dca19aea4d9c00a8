"""What the window's banner says before and after a round, and for how long."""

from collections.abc import Sequence

from behave_studio.match.game import Result, View
from behave_studio.match.match import Match
from behave_studio.match.teams import side_name
from behave_studio.overlay.board.banner import Banner
from behave_studio.overlay.drawing import theme

_GET_READY_SECONDS, _RESULT_SECONDS = 2.0, 3.0
_BANNER_DELAY = 1.0
"""The end of a round is seen before the banner covers it."""
_LEAVE_DELAY = 1.0
"""Enter may be a game key, still being pressed as the match ends."""


class RoundBanners:
    def __init__(self, view: View, game_keys: Sequence[tuple[str, Sequence[tuple[str, str]]]]) -> None:
        self._view, self._game_keys = view, game_keys
        self._get_ready = 0.0
        self._since_result = 0.0
        self._sides: dict[frozenset[int], int | None] = {}
        """For the seats that have won a round together, the one that gave them their name."""

    @property
    def is_getting_ready(self) -> bool:
        return self._get_ready > 0

    @property
    def has_shown_result(self) -> bool:
        return self._since_result >= _RESULT_SECONDS

    @property
    def may_leave(self) -> bool:
        return self._since_result >= _LEAVE_DELAY

    def round_started(self, has_people: bool) -> None:
        self._get_ready, self._since_result = _GET_READY_SECONDS if has_people else 0.0, 0.0

    def round_ended(self, result: Result) -> None:
        self._sides[result.winners] = result.winner

    def count_down(self, seconds: float) -> None:
        self._get_ready -= seconds

    def start_now(self) -> None:
        self._get_ready = 0.0

    def linger(self, seconds: float) -> None:
        self._since_result += seconds

    def show_result_now(self) -> None:
        self._since_result = max(self._since_result, _BANNER_DELAY)

    def before(self, match: Match) -> Banner | None:
        if not self.is_getting_ready:
            return None
        controls = [
            f"{name}:  " + ",  ".join(f"{key} {does}" for key, does in keys) for name, keys in self._game_keys
        ]
        return Banner("Get ready", [*filter(None, [round_text(match)]), *controls], theme.ACCENT)

    def after(self, match: Match, result: Result, seconds: float) -> Banner | None:
        """The round lasted `seconds`."""
        if self._since_result < _BANNER_DELAY:
            return None
        winner, what = result.winner, "the round"
        if match.finished and match.rounds > 1:
            winner, what = self._champion(match.scores), "the match"
        scores = (f"{name}: {score}" for name, score in zip(match.names, match.scores, strict=True))
        lines = [
            "     ".join(scores) if match.rounds > 1 else f"after {seconds:.0f} seconds",
            "Enter leaves. P hides this." if match.finished else "The next round starts shortly.",
        ]
        if winner is None:
            return Banner(f"{what.capitalize()} is a draw", lines, theme.TEXT)
        return Banner(
            f"{side_name(match.names, match.teams, winner)} wins {what}", lines, self._view.colour(winner)
        )

    def _champion(self, scores: Sequence[int]) -> int | None:
        """Allies have equal scores, and that is no draw."""
        leaders = [seat for seat, score in enumerate(scores) if score == max(scores)]
        return leaders[0] if len(leaders) == 1 else self._sides.get(frozenset(leaders))


def round_text(match: Match) -> str:
    return f"Round {match.round + 1} of {match.rounds}" if match.rounds > 1 else ""
