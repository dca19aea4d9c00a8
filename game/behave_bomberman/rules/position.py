"""A round already under way, from a plain description."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from behave_bomberman.rules.board import Board, Terrain, Tile
from behave_bomberman.rules.board_text import BOARD_HELP, MOST_SEATS, STARTS, BoardText, Spots
from behave_bomberman.rules.commands import DIRECTION_NAMES
from behave_bomberman.rules.phases.blasts import add_blast
from behave_bomberman.rules.phases.bombs import add_bomb
from behave_bomberman.rules.phases.items import bury
from behave_bomberman.rules.phases.sudden_death import plan_walls
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.seeded_random import SeededRandom
from behave_bomberman.rules.settings import Abilities, Count, Duration, Item, PlayerNumber, Rules
from behave_bomberman.rules.starting import equip, new_player
from behave_bomberman.rules.units import ticks
from behave_studio.plugin import DataModel, Mistake, PositionError, Seconds, read_position

Way = Literal["up", "right", "down", "left"]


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


class BombAt(DataModel):
    at: Tile
    fuse: Duration | None = None
    """The time left. A whole fuse if left out."""
    reach: Count | None = None
    """The owner's, or else the rules', if left out."""
    owner: PlayerNumber | None = None
    """Counted from 1, like the starts."""
    sliding: Way | None = None


class FlameAt(DataModel):
    at: Tile
    left: Duration | None = None
    """The time until it goes out. The rules' `flame_time` if left out."""
    owner: PlayerNumber | None = None


class ItemAt(DataModel):
    at: Tile
    item: Item


class Position(DataModel):
    """A moment in a round of Bomberman."""

    board: str = Field(description=BOARD_HELP)
    players: Annotated[tuple[PlayerAt, ...], Field(max_length=MOST_SEATS)] = ()
    """In the order of the board's starts. A start with no entry here is an ordinary player."""
    bombs: tuple[BombAt, ...] = ()
    """Those already laid."""
    flames: tuple[FlameAt, ...] = ()
    """The tiles that are burning."""
    items: tuple[ItemAt, ...] = ()
    """Those in view."""
    spots: Spots = Field(default_factory=dict)
    """Tactical spots, as in a level file."""
    rules: Rules = Field(default_factory=Rules)
    """Changes to the usual rules, as in a rules file."""
    time: Annotated[Seconds, Field(ge=0)] = 0
    """How long the round has been going."""


def round_from(description: Mapping[str, Any], seed: int) -> Round:
    """Raises PositionError, with every mistake."""
    position = read_position(description, Position)
    layout = BoardText(position.board)
    if mistakes := layout.mistakes(position.spots) or list(_mistakes(position, layout)):
        raise PositionError(mistakes)
    board, starts = Board(layout.rows), layout.starts
    described = [*position.players, *[PlayerAt()] * (len(starts) - len(position.players))]
    players = [
        _player(position.rules, seat, player, board.cell(player.at or starts[seat]))
        for seat, player in enumerate(described)
    ]
    round = Round(board, position.rules, players, SeededRandom(seed, "round"), spots=position.spots)
    round.tick = ticks(position.time)
    bury(round)
    plan_walls(round)
    _furnish(round, position)
    return round


def _player(rules: Rules, seat: int, described: PlayerAt, cell: int) -> Player:
    player = new_player(rules, seat, described.name or f"player {seat + 1}", cell)
    equip(player, described)
    player.team, player.is_human, player.wins = described.team, described.is_human, described.wins
    player.facing = DIRECTION_NAMES.index(described.facing)
    return player


def _furnish(round: Round, position: Position) -> None:
    rules, cell_of = round.rules, round.board.cell
    for bomb in position.bombs:
        seat = _seat(bomb.owner)
        reach = bomb.reach or (rules.reach if seat is None else round.players[seat].reach)
        laid = add_bomb(round, cell_of(bomb.at), seat, reach, ticks(bomb.fuse or rules.fuse))
        if bomb.sliding:
            laid.heading, laid.arrives_at = DIRECTION_NAMES.index(bomb.sliding), round.tick + 1
    for player, described in zip(round.players, position.players, strict=False):
        if described.safe_for:
            player.safe_until = round.tick + ticks(described.safe_for)
    for player in round.players:
        player.bombs = max(player.bombs, player.bombs_out)
    for flame in position.flames:
        cell = cell_of(flame.at)
        add_blast(round, cell, _seat(flame.owner), 1 << cell, ticks(flame.left or rules.flame_time))
    round.items = {cell_of(item.at): item.item for item in position.items}


def _seat(number: int | None) -> int | None:
    return None if number is None else number - 1


def _mistakes(position: Position, layout: BoardText) -> Iterator[Mistake]:
    starts = len(layout.starts)
    players = max(starts, len(position.players))
    if not players:
        yield Mistake(("players",), "too-few-starts", "there are no players", "put `1` on the board")
    if position.time >= position.rules.round_time:
        yield Mistake(("time",), "wrong-value", "the round is over by then")
    for key in ("players", "bombs", "flames", "items"):
        seen = set()
        for index, piece in enumerate(getattr(position, key)):
            if piece.at is None:
                if index >= starts:
                    yield Mistake((key, index), "missing-key", f"needs `at`, or a `{index + 1}` on the board")
            elif layout.mark_at(piece.at) not in (Terrain.FLOOR, *STARTS):
                yield layout.misplaced((key, index, "at"), piece.at)
            elif piece.at in seen and key in ("bombs", "items"):
                yield Mistake((key, index, "at"), "wrong-tile", f"{list(piece.at)} already has one")
            seen.add(piece.at)
            if (owner := getattr(piece, "owner", None)) and owner > players:
                yield Mistake((key, index, "owner"), "wrong-value", f"there is no player {owner}")
