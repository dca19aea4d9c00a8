"""Senses that give things, and that measure between them."""

from typing import Annotated

from behave_bomberman.mind.body import Body
from behave_bomberman.mind.geometry.masks import cells_within, nearest_of
from behave_bomberman.mind.things import (
    SeenBomb,
    SeenItem,
    SeenPlayer,
    SeenThing,
    SeenTile,
    Subject,
    cells_under,
    tile_at,
)
from behave_bomberman.mind.words import FAR, ThroughBricks, host
from behave_bomberman.rules.board import cells_of
from behave_bomberman.rules.board_text import SpotName

Origin = Annotated[SeenThing | None, "Where from, if not from the bot."]


@host.sense
def myself(me: Body) -> SeenPlayer:
    """The bot's own player."""
    return SeenPlayer(me, me.player.seat)


@host.sense
def opponents(me: Body) -> list[SeenPlayer]:
    """The living players of other teams, by seat."""
    return [SeenPlayer(me, other.seat) for other in me.opponents]


@host.sense
def allies(me: Body) -> list[SeenPlayer]:
    """The other living players of the bot's team, by seat."""
    return [SeenPlayer(me, other.seat) for other in me.allies]


@host.sense
def bombs(me: Body) -> list[SeenBomb]:
    """Every bomb on the board or in the air."""
    return [SeenBomb(me, bomb) for bomb in (*me.round.bombs.values(), *me.round.flying)]


@host.sense
def items(me: Body) -> list[SeenItem]:
    """The items in view, oldest first."""
    return [SeenItem(me, cell, item) for cell, item in me.round.items.items()]


@host.sense
def tiles_within(me: Body, steps: Annotated[int, "How far."], origin: Origin = None) -> list[SeenTile]:
    """The floor within so many steps, round walls but not round bombs, nearest first."""
    board = me.board
    return [SeenTile(me, cell) for cell in cells_within(board.width, _start(me, origin), steps, board.floor)]


@host.sense
def spots(me: Body, name: Annotated[SpotName, "Which spots."]) -> list[SeenTile]:
    """The tiles that the level lists under that name in its `spots`."""
    return [SeenTile(me, me.board.cell(spot)) for spot in me.round.spots.get(name, ())]


@host.sense
def last_tiles(me: Body) -> list[SeenTile]:
    """The tiles of the `last_ground` layer. Some may still be bricks."""
    return [SeenTile(me, cell) for cell in cells_of(me.last_ground)]


@host.sense
def tile(me: Body, x: Annotated[int, "The column."], y: Annotated[int, "The row."]) -> SeenTile | None:
    """The tile there, from (0, 0) at the top left. `none` if that is off the board."""
    return tile_at(me, x, y)


@host.sense
def steps_to(me: Body, thing: Subject, through_bricks: ThroughBricks = False) -> int:
    """Steps from the bot, round walls but not round bombs. 999 if it is walled off, gone or `none`."""
    return _steps(me, me.player.cell, thing, through_bricks)


@host.sense
def steps_between(me: Body, thing: Subject, other: Subject, through_bricks: ThroughBricks = False) -> int:
    """Like `steps_to`, from one thing to another."""
    return _steps(me, thing.cell, other, through_bricks) if thing and not thing.is_gone else FAR


@host.sense
def in_sight(me: Body, thing: Subject, origin: Origin = None) -> bool:
    """It is in the same row or column, with no wall or brick between. False if it is gone or `none`."""
    board = me.board
    if not (start := _start(me, origin)):
        return False
    seen = board.blast(start.bit_length() - 1, max(board.width, board.height), board.bricks)
    return bool(seen & cells_under(thing))


def _start(me: Body, origin: SeenThing | None) -> int:
    """As a mask: 0 if it is gone or a solid wall, which may be the board's edge."""
    return (cells_under(origin) if origin else 1 << me.player.cell) & ~me.board.solid


def _steps(me: Body, start: int, goal: SeenThing | None, through_bricks: bool) -> int:
    board = me.board
    ground = board.floor | board.bricks if through_bricks else board.floor
    # A tile of the board's edge has neighbours only by wrapping round.
    if board.solid >> start & 1:
        return FAR
    steps, found = nearest_of(board.width, start, cells_under(goal), ground)
    return steps if found else FAR
