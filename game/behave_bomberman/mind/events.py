"""The events that bots hear."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.geometry.masks import distance
from behave_bomberman.mind.things import SeenPlayer, SeenTile, player_in, tile_at
from behave_bomberman.mind.words import host
from behave_bomberman.rules.pieces import Blast, EventKind, RoundEvent
from behave_bomberman.rules.positions.hidden import UnheardNotice
from behave_bomberman.rules.settings import Item

Heard = tuple[str, Mapping[str, Any]]

ROUND_STARTED: Heard = ("round_started", {})
host.event(ROUND_STARTED[0], "The bot's first decision of a round.")

_FIELDS = {
    "mine": Annotated[bool, "This bot did it, or its bomb did."],
    "distance": Annotated[int, "Tiles across plus tiles down from this bot, whatever lies between."],
    "item": Annotated[Item, "Which item it is."],
    "who": Annotated[SeenPlayer | None, "Who did it, whose bomb did, or who was hit."],
    "where": Annotated[SeenTile, "Where it happened."],
    "killer": Annotated[SeenPlayer | None, "Whose flames: the victim's for a self-kill, `none` for a wall."],
}
HEARD: dict[EventKind, tuple[str, tuple[str, ...]]] = {}
"""The name and fields that bots hear for each kind of the round's events."""


def _declare(kind: EventKind, description: str, *fields: str, name: str = "") -> None:
    HEARD[kind] = name or kind.value, fields
    host.event(HEARD[kind][0], description, **{field: _FIELDS[field] for field in fields})


_declare(EventKind.BOMB_PLACED, "Someone has laid a bomb.", "mine", "distance", "who", "where")
_declare(EventKind.BOMB_KICKED, "Someone has kicked a bomb.", "mine", "distance", "who", "where")
_declare(EventKind.BOMB_THROWN, "Someone has thrown a bomb.", "mine", "distance", "who", "where")
_declare(EventKind.BOMB_EXPLODED, "A bomb has gone off.", "mine", "distance", "who", "where")
_declare(
    EventKind.BRICK_DESTROYED,
    "A blast has hit a brick, which now crumbles.",
    "mine",
    "distance",
    "who",
    "where",
)
_declare(EventKind.ITEM_APPEARED, "An item has come into view.", "item", "distance", "where")
_declare(EventKind.ITEM_TAKEN, "Someone has picked up an item.", "item", "mine", "distance", "who", "where")
_declare(EventKind.ITEM_BURNED, "A blast has destroyed an item.", "item", "mine", "distance", "who", "where")
_declare(
    EventKind.PLAYER_DIED,
    "An opponent is out of the round.",
    "distance",
    "who",
    "where",
    "killer",
    name="enemy_died",
)
_declare(EventKind.SUDDEN_DEATH, "The walls have started to close in.")


_NOTICES = {
    "killed": (
        "The bot is out of the round. It decides once more, in time to remember this and to `say` so.",
        ("killer", "where"),
    ),
    "ally_died": ("An ally is out of the round.", ("distance", "who", "where", "killer")),
    "ally_called": (
        "A person on the bot's team has pressed their key to call for help.",
        ("distance", "who", "where"),
    ),
    "life_lost": ("Someone has lost a life, and plays on.", ("distance", "who", "where", "killer")),
    "near_miss": ("Another's bomb has gone off, with flames on a tile next to the bot.", ("who", "where")),
}
for _name, (_description, _fields) in _NOTICES.items():
    host.event(_name, _description, **{field: _FIELDS[field] for field in _fields})

NOTICED = frozenset(
    {EventKind.BOMB_EXPLODED, EventKind.HELP_CALLED, EventKind.LIFE_LOST, EventKind.PLAYER_DIED}
)
"""The kinds of the round's events that can give a notice."""


def hear(event: RoundEvent, me: Body) -> Heard | None:
    """None for the death of an ally, which is a notice."""
    if event.kind is EventKind.PLAYER_DIED and _is_ally(event.seat, me):
        return None
    name, fields = HEARD[event.kind]
    return name, _values(event, me, fields)


def notice(event: RoundEvent, me: Body, blasts: Sequence[Blast]) -> Heard | None:
    """What the event means to this bot in particular. `blasts` are those that burn as it happens."""
    if event.kind is EventKind.LIFE_LOST:
        name = "life_lost"
    elif event.kind is EventKind.HELP_CALLED:
        name = "ally_called" if _is_ally(event.seat, me) else ""
    elif event.kind is EventKind.BOMB_EXPLODED:
        name = "near_miss" if _nearly_hit(event, me, blasts) else ""
    else:
        name = "killed" if event.seat == me.player.seat else "ally_died" if _is_ally(event.seat, me) else ""
    return (name, _values(event, me, _NOTICES[name][1])) if name else None


def describe_notice(heard: Heard) -> UnheardNotice:
    name, values = heard
    players = {key: values[key].seat + 1 for key in ("who", "killer") if values.get(key)}
    return UnheardNotice.model_validate(
        {"name": name, "at": values["where"].xy, "distance": values.get("distance", 0), **players}
    )


def restore_notice(unheard: UnheardNotice, me: Body) -> Heard:
    """The reverse of `describe_notice`. A player or a tile that the position lacks is `none`."""

    def player(number: int | None) -> SeenPlayer | None:
        return SeenPlayer(me, number - 1) if number and number <= len(me.round.players) else None

    values = {
        "distance": unheard.distance,
        "who": player(unheard.who),
        "where": tile_at(me, *unheard.at),
        "killer": player(unheard.killer),
    }
    return unheard.name, {field: values[field] for field in _NOTICES[unheard.name][1]}


def _values(event: RoundEvent, me: Body, fields: tuple[str, ...]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if "mine" in fields:
        values["mine"] = event.seat == me.player.seat
    if "distance" in fields:
        values["distance"] = distance(me.board, event.cell, me.player.cell)
    if "item" in fields:
        values["item"] = event.item
    if "who" in fields:
        values["who"] = player_in(me, event.seat)
    if "where" in fields:
        values["where"] = SeenTile(me, event.cell)
    if "killer" in fields:
        values["killer"] = player_in(me, event.by)
    return values


def _is_ally(seat: int | None, me: Body) -> bool:
    return seat is not None and me.player.is_ally_of(me.round.players[seat])


def _nearly_hit(explosion: RoundEvent, me: Body, blasts: Sequence[Blast]) -> bool:
    player = me.player
    if explosion.seat == player.seat or not player.alive:
        return False
    near = me.board.spread(1 << player.cell)
    reaches = any(blast.cell == explosion.cell and blast.mask & near for blast in blasts)
    is_hit = any(blast.mask >> player.cell & 1 for blast in blasts)
    return reaches and not is_hit and me.round.flames_hurt(explosion.seat, player)
