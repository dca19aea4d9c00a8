"""A round already under way, from a plain description."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from behave_bomberman.rules.board import Board, Terrain, Tile
from behave_bomberman.rules.board_text import BOARD_HELP, MOST_SEATS, STARTS, BoardText, Spots
from behave_bomberman.rules.commands import DIRECTION_NAMES
from behave_bomberman.rules.phases.blasts import add_blast
from behave_bomberman.rules.phases.bombs import add_bomb
from behave_bomberman.rules.phases.items import bury
from behave_bomberman.rules.phases.sudden_death import plan_walls
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.placed_items import ItemAt, item_mistakes, lay_out
from behave_bomberman.rules.positions.hidden import Hidden, Way
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.seeded_random import SeededRandom
from behave_bomberman.rules.settings import Abilities, Count, Duration, PlayerNumber, Rules
from behave_bomberman.rules.starting import equip, new_player
from behave_bomberman.rules.units import TILE, ticks
from behave_studio.plugin import DataModel, Mistake, PositionError, Seconds, read_position

Offset = Annotated[float, Field(ge=-0.5, le=0.5)]


class PlayerAt(Abilities):
    """Abilities that are left out come from the rules. `bombs` includes those already on the board."""

    at: Tile | None = None
    """The board's start of the same number if left out."""
    name: str = ""
    team: Annotated[int, Field(ge=1)] | None = None
    """Players with the same number are allies."""
    is_human: bool = False
    """Bots take this player for a person."""
    safe_for: Duration | None = None
    """How much longer flames cannot hurt, as after losing a life."""
    facing: Way = "down"
    wins: Annotated[int, Field(ge=0)] = 0
    points: Annotated[int, Field(ge=0)] = 0
    bombs_back_in: Annotated[tuple[Duration, ...], Field(max_length=64)] = ()
    """For each of its bombs that has gone off, what is left of the rules' `bomb_pause`."""
    offset: tuple[Offset, Offset] = (0, 0)
    """Tiles across or down from the centre of its tile."""
    out: bool = False
    """It has died, and only keeps its seat."""


class BombAt(DataModel):
    at: Tile
    fuse: Duration | None = None
    """The time left. A whole fuse if left out."""
    reach: Count | None = None
    """The owner's, or else the rules', if left out."""
    owner: PlayerNumber | None = None
    """Counted from 1, like the starts."""
    sliding: Way | None = None
    slides_in: Duration | None = None
    """The time until it slides to the next tile."""
    lands_in: Duration | None = None
    """It has been thrown, and comes down on `at` after this long."""


class CrumblingAt(DataModel):
    at: Tile
    left: Duration
    """The time until the brick is gone."""


class FlameAt(DataModel):
    at: Tile
    left: Duration | None = None
    """The time until it goes out. The rules' `flame_time` if left out."""
    owner: PlayerNumber | None = None


class Position(DataModel):
    """A moment in a round of Bomberman."""

    board: str = Field(description=BOARD_HELP)
    players: Annotated[tuple[PlayerAt, ...], Field(max_length=MOST_SEATS)] = ()
    """In the order of the board's starts. A start with no entry here is an ordinary player."""
    bombs: tuple[BombAt, ...] = ()
    """Those already laid."""
    flames: tuple[FlameAt, ...] = ()
    """The tiles that are burning."""
    crumbling: tuple[CrumblingAt, ...] = ()
    """The bricks that have been hit."""
    items: tuple[ItemAt, ...] = ()
    """Those in view."""
    spots: Spots = Field(default_factory=dict)
    """Tactical spots, as in a level file."""
    rules: Rules = Field(default_factory=Rules)
    """Changes to the usual rules, as in a rules file."""
    time: Annotated[Seconds, Field(ge=0)] = 0
    """How long the round has been going."""
    hidden: Hidden | None = None
    """What no player can see. Without it, chance decides."""


def round_from(description: Mapping[str, Any], seed: int) -> Round:
    """Raises PositionError, with every mistake."""
    return round_at(read_position(description, Position), seed)


def round_at(position: Position, seed: int) -> Round:
    """Raises PositionError, with every mistake."""
    layout = BoardText(position.board)
    placed = [seat for seat, player in enumerate(position.players) if player.at]
    if mistakes := layout.mistakes(position.spots, placed) or list(_mistakes(position, layout)):
        raise PositionError(mistakes)
    board, starts = Board(layout.rows), layout.starts_by_seat
    described = [*position.players, *[PlayerAt()] * (max(starts, default=-1) + 1 - len(position.players))]
    players = [
        _player(position.rules, seat, player, board.cell(player.at or starts[seat]))
        for seat, player in enumerate(described)
    ]
    round = Round(board, position.rules, players, SeededRandom(seed, "round"), spots=position.spots)
    round.tick = ticks(position.time)
    round.living = tuple(player for player in players if player.alive)
    if position.hidden:
        _hide(round, position.hidden)
    else:
        bury(round)
        plan_walls(round)
    _furnish(round, position)
    return round


def _hide(round: Round, hidden: Hidden) -> None:
    round.random = SeededRandom(hidden.seed, "round", hidden.draws)
    round.buried = {round.board.cell(tile): item for item, tiles in hidden.buried.items() for tile in tiles}
    round.walls_closed = hidden.walls_closed
    plan_walls(round, hidden.walls_from)
    for player, described in zip(round.players, hidden.players, strict=False):
        player.carry, player.taken = described.carry, list(described.taken)


def _player(rules: Rules, seat: int, described: PlayerAt, cell: int) -> Player:
    player = new_player(rules, seat, described.name or f"player {seat + 1}", cell)
    equip(player, described)
    player.team, player.is_human, player.wins = described.team, described.is_human, described.wins
    player.points = described.points
    player.facing = DIRECTION_NAMES.index(described.facing)
    player.dx, player.dy = (round(tiles * TILE) for tiles in described.offset)
    if described.out:
        player.alive, player.lives, player.died_at = False, 0, 0
    return player


def _furnish(round: Round, position: Position) -> None:
    rules, cell_of = round.rules, round.board.cell
    for bomb in position.bombs:
        seat = _seat(bomb.owner)
        reach = bomb.reach or (rules.reach if seat is None else round.players[seat].reach)
        grounded = dict(round.bombs)
        laid = add_bomb(round, cell_of(bomb.at), seat, reach, ticks(bomb.fuse or rules.fuse))
        if bomb.lands_in:
            round.bombs, laid.arrives_at = grounded, round.tick + ticks(bomb.lands_in)
            round.flying.append(laid)
        elif bomb.sliding:
            laid.heading = DIRECTION_NAMES.index(bomb.sliding)
            laid.arrives_at = round.tick + (ticks(bomb.slides_in) if bomb.slides_in else 1)
    for player, described in zip(round.players, position.players, strict=False):
        if described.safe_for:
            player.safe_until = round.tick + ticks(described.safe_for)
        player.bombs_back_at = tuple(round.tick + ticks(left) for left in described.bombs_back_in)
        player.bombs_out += len(player.bombs_back_at)
    for player in round.players:
        player.bombs = max(player.bombs, player.bombs_out)
    for flame in position.flames:
        cell = cell_of(flame.at)
        add_blast(round, cell, _seat(flame.owner), 1 << cell, ticks(flame.left or rules.flame_time))
    round.crumbling = {cell_of(brick.at): round.tick + ticks(brick.left) for brick in position.crumbling}
    lay_out(round, position.items)


def _seat(number: int | None) -> int | None:
    return None if number is None else number - 1


def _mistakes(position: Position, layout: BoardText) -> Iterator[Mistake]:
    starts = layout.starts_by_seat
    players = max(max(starts, default=-1) + 1, len(position.players))
    if players == sum(player.out for player in position.players):
        yield Mistake(("players",), "too-few-starts", "there are no players", "put `1` on the board")
    if position.time >= position.rules.round_time:
        yield Mistake(("time",), "wrong-value", "the round is over by then")
    for index, player in enumerate(position.players):
        if all(player.offset):
            yield Mistake(("players", index, "offset"), "wrong-value", "one of the two must be 0")
    for index, brick in enumerate(position.crumbling):
        if layout.mark_at(brick.at) not in (Terrain.BRICK, Terrain.ITEM_BRICK, Terrain.LINKED_BRICK):
            yield Mistake(("crumbling", index, "at"), "wrong-tile", f"{list(brick.at)} is not a brick")
    for key in ("players", "bombs", "flames"):
        seen = set()
        for index, piece in enumerate(getattr(position, key)):
            if piece.at is None:
                if index not in starts:
                    yield Mistake((key, index), "missing-key", f"needs `at`, or a `{index + 1}` on the board")
            elif layout.mark_at(piece.at) and (
                getattr(piece, "out", None) or getattr(piece, "lands_in", None)
            ):
                pass  # a wall may have closed there
            elif layout.mark_at(piece.at) not in (Terrain.FLOOR, *STARTS):
                yield layout.misplaced((key, index, "at"), piece.at)
            elif piece.at in seen and key == "bombs":
                yield Mistake((key, index, "at"), "wrong-tile", f"{list(piece.at)} already has one")
            else:
                seen.add(piece.at)
            if (owner := getattr(piece, "owner", None)) and owner > players:
                yield Mistake((key, index, "owner"), "wrong-value", f"there is no player {owner}")
    yield from item_mistakes(position.items, layout)
