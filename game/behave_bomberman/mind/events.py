"""The events that bots hear."""

from collections.abc import Mapping
from typing import Annotated, Any

from behave_bomberman.mind.geometry.masks import distance
from behave_bomberman.mind.words import host
from behave_bomberman.rules.board import Board
from behave_bomberman.rules.pieces import EventKind, Player, RoundEvent
from behave_bomberman.rules.settings import Item

Heard = tuple[str, Mapping[str, Any]]

ROUND_STARTED: Heard = ("round_started", {})
host.event(ROUND_STARTED[0], "The bot's first decision of a round.")

_FIELDS = {
    "mine": Annotated[bool, "This bot did it, or its bomb did."],
    "distance": Annotated[int, "Tiles across plus tiles down from this bot, whatever lies between."],
    "item": Annotated[Item, "Which item it is."],
}
HEARD: dict[EventKind, tuple[str, tuple[str, ...]]] = {}
"""The name and fields that bots hear for each kind of the round's events."""


def _declare(kind: EventKind, description: str, *fields: str, name: str = "") -> None:
    HEARD[kind] = name or kind.value, fields
    host.event(HEARD[kind][0], description, **{field: _FIELDS[field] for field in fields})


_declare(EventKind.BOMB_PLACED, "Someone has laid a bomb.", "mine", "distance")
_declare(EventKind.BOMB_KICKED, "Someone has kicked a bomb.", "mine", "distance")
_declare(EventKind.BOMB_THROWN, "Someone has thrown a bomb.", "mine", "distance")
_declare(EventKind.BOMB_EXPLODED, "A bomb has gone off.", "mine", "distance")
_declare(EventKind.BRICK_DESTROYED, "A blast has hit a brick, which now crumbles.", "mine", "distance")
_declare(EventKind.ITEM_APPEARED, "An item has come into view.", "item", "distance")
_declare(EventKind.ITEM_TAKEN, "Someone has picked up an item.", "item", "mine", "distance")
_declare(EventKind.ITEM_BURNED, "A blast has destroyed an item.", "item", "mine", "distance")
_declare(EventKind.PLAYER_DIED, "An opponent is out of the round.", "distance", name="enemy_died")
_declare(EventKind.SUDDEN_DEATH, "The walls have started to close in.")


def hear(event: RoundEvent, board: Board, listener: Player) -> Heard:
    name, fields = HEARD[event.kind]
    values = {
        "mine": event.seat == listener.seat,
        "distance": distance(board, event.cell, listener.cell),
        "item": event.item,
    }
    return name, {field: values[field] for field in fields}
