"""The action that shows a bot's words to whoever watches."""

from typing import Annotated

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.words import host
from behave_bomberman.rules.pieces import Speech
from behave_bomberman.rules.units import ticks

_LONGEST = 60


@host.action
def say(
    me: Body,
    text: Annotated[str, f"Up to {_LONGEST} characters are shown. Empty text takes the bubble away."],
    seconds: Annotated[float, "How long the bubble stays."] = 2,
) -> None:
    """Show a speech bubble, in place of the bot's last. It takes no time, and no other bot hears it."""
    shown = text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"
    round = me.round
    round.speech[me.player.seat] = Speech(
        shown, round.tick + ticks(max(0, min(seconds, round.rules.round_time)))
    )
