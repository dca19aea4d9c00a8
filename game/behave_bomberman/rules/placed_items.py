"""Items that a level or a position puts on the floor."""

from collections.abc import Iterator, Sequence

from behave_bomberman.rules.board import Terrain, Tile
from behave_bomberman.rules.board_text import STARTS, BoardText
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.settings import Item, Points
from behave_studio.plugin import DataModel, Mistake


class ItemAt(DataModel):
    at: Tile
    item: Item
    points: Points | None = None
    """What this coin is worth. The rules' `coin_points` if left out."""


def lay_out(round: Round, items: Sequence[ItemAt]) -> None:
    cell = round.board.cell
    round.items = {cell(each.at): each.item for each in items}
    round.coin_points = {cell(each.at): each.points for each in items if each.points}
    round.has_points |= Item.COIN in round.items.values()


def item_mistakes(items: Sequence[ItemAt], layout: BoardText) -> Iterator[Mistake]:
    seen = set()
    for index, each in enumerate(items):
        if layout.mark_at(each.at) not in (Terrain.FLOOR, *STARTS):
            yield layout.misplaced(("items", index, "at"), each.at)
        elif each.at in seen:
            yield Mistake(("items", index, "at"), "wrong-tile", f"{list(each.at)} already has one")
        seen.add(each.at)
        if each.points and each.item is not Item.COIN:
            yield Mistake(("items", index, "points"), "wrong-value", "only a `coin` is worth points")
