"""Which of a recording's bots `--bot` means, and what one of a crowd is called."""

import re
from collections.abc import Sequence

from behave_studio.match.game import WrongCallError
from behave_studio.match.recording.replay import Replay

MOST_OF_A_SEAT = 4
"""How many of a crowd are explained, unless one is chosen."""


def chosen_bots(replay: Replay, bot: str | None) -> tuple[list[int], int | None]:
    """Their seats, and the actor if it names one of a crowd."""
    bot, actor = _one_of_a_crowd(bot, replay.names)
    return _chosen_seats(replay, bot), actor


def crowd_name(seat_name: str, actor: int | str) -> str:
    """As `--bot` takes it."""
    return f"{seat_name} #{actor}"


def _one_of_a_crowd(bot: str | None, names: Sequence[str]) -> tuple[str | None, int | None]:
    """Splits `ant #7` into name and actor. The debugger's label `ant 7` works if a seat is called `ant`."""
    one = re.fullmatch(r"(.+?)( ?#| )(\d{1,9})", bot) if bot and bot not in names else None
    if one and ("#" in one[2] or one[1] in names):
        return one[1], int(one[3])
    return bot, None


def _chosen_seats(replay: Replay, bot: str | None) -> list[int]:
    bots = {index: seat.behaviour for index, seat in enumerate(replay.seats) if seat.behaviour}
    if not bots:
        raise WrongCallError("only people play in this recording")
    chosen = [
        seat
        for seat, behaviour in bots.items()
        if bot in (None, replay.names[seat], behaviour.name, str(seat + 1))
    ]
    if not chosen:
        listed = ", ".join(f"{seat + 1} (`{replay.names[seat]}`)" for seat in bots)
        raise WrongCallError(f"there is no bot `{bot}` in this recording: choose from {listed}")
    return chosen
