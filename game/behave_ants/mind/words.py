"""The host, its events, and what its actions share."""

from collections.abc import Generator
from pathlib import Path
from typing import Annotated

from behave_ants.things import Creature, Place
from behave_studio import Context, Host

Steps = Generator[None, None, bool]


def refuse(context: Context, reason: str) -> bool:
    context.because(reason)
    return False


def _bundled_bots() -> Path:
    """A checkout's own files come first, so that saving one reloads it. A wheel carries a copy."""
    package = Path(__file__).resolve().parents[1]
    checkout = package.parents[1] / "behaviours" / "ants"
    return checkout if package.parent.name == "game" and checkout.is_dir() else package / "behaviours"


host = Host("ants", behaviours=_bundled_bots(), game="behave_ants.game:AntsGame")

host.event(
    "alarm",
    "An ant within earshot has raised the alarm. An ant hears at most one a second.",
    where=Annotated[Place, "Where the spider was."],
    spider=Annotated[Creature, "The spider itself."],
)
host.event("bitten", "This ant or spider has been bitten, and lives.", by=Annotated[Creature, "The biter."])
host.event(
    "orders",
    "The colony has called this ant to defend, or let it go.",
    defend=Annotated[bool, "True if it is called."],
)
host.event("ant_lost", "For the colony: an ant has died.", where=Annotated[Place, "Where it fell."])
host.event("delivery", "For the colony: food has come home.", worth=Annotated[float, "How much."])
