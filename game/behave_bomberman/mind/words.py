"""The host, and the arguments that several of its words share."""

from pathlib import Path
from typing import Annotated, Literal

from behave_bomberman.rules.starting import SEAT_PARAMS
from behave_studio import Host

FAR = 999
"""The distance to what cannot be reached, and the time to what will not happen. Finite, for arithmetic."""

Caution = Annotated[
    int,
    "Expect an opponent's next bomb anywhere that they can walk in this many steps. 0 expects nothing; "
    "3 guards against a neighbour; about 8 sees a dead end closing in time.",
]
Foresight = Annotated[
    Literal["full", "naive"],
    "`full` foresees chain reactions. `naive` expects each bomb to run its whole fuse.",
]
ThroughBricks = Annotated[bool, "Count the steps as if every brick were gone."]
Risk = Annotated[
    Literal["avoid", "dodge", "ignore"],
    "`avoid` keeps off tiles that will burn. `dodge` crosses them while there is a way out in time. "
    "`ignore` walks into anything.",
]


def _bundled_bots() -> Path:
    """A checkout's own files come first, so that saving one reloads it. A wheel carries a copy."""
    package = Path(__file__).resolve().parents[1]
    checkout = package.parents[1] / "behaviours" / "bomberman"
    return checkout if package.parent.name == "game" and checkout.is_dir() else package / "behaviours"


BUNDLED_BOTS = _bundled_bots()
host = Host(
    "bomberman", behaviours=BUNDLED_BOTS, game="behave_bomberman.game:BombermanGame", seat_params=SEAT_PARAMS
)
