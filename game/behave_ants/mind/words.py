"""The host, its events, and what its actions share."""

from collections.abc import Generator, Mapping
from pathlib import Path
from typing import Annotated, Any

from behave_ants.mind.me import Me
from behave_ants.things import Creature, Place, Thing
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


def _save(place: Place) -> dict[str, Any]:
    thing = {"kind": place.kind, "id": place.id} if isinstance(place, Thing) else {}
    return {"at": place.position, **thing}


def _load(me: Me, saved: dict[str, Any]) -> Place | None:
    """A thing that has gone is none."""
    if "id" not in saved:
        return Place((saved["at"][0], saved["at"][1]))
    meadow = me.meadow
    foods: dict[str, Mapping[int, Thing]] = {"leaf": meadow.leaves.all, "body": meadow.bodies.all}
    return foods.get(saved["kind"], meadow.creatures).get(saved["id"])


host = Host("ants", behaviours=_bundled_bots(), game="behave_ants.game:AntsGame")
host.type(Place, save=_save, load=_load)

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
