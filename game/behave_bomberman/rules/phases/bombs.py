"""A bomb until it explodes: laid, kicked, thrown."""

from behave_bomberman.rules.board import cells_of, mask_of
from behave_bomberman.rules.commands import STAY, Direction
from behave_bomberman.rules.pieces import Bomb, EventKind, Handling, Player
from behave_bomberman.rules.round import Round


def add_bomb(round: Round, cell: int, owner: int | None, reach: int, fuse: int) -> Bomb:
    round.bombs_made += 1
    bomb = round.bombs[cell] = Bomb(round.bombs_made, cell, owner, reach, round.tick + fuse, origin=cell)
    if owner is not None:
        round.players[owner].bombs_out += 1
    return bomb


def give_back(round: Round, bomb: Bomb) -> None:
    """The bomb is gone, and its owner may lay another, after the rules' pause."""
    if bomb.owner is None:
        return
    owner = round.players[bomb.owner]
    if round.timing.bomb_pause:
        owner.bombs_back_at += (round.tick + round.timing.bomb_pause,)
    else:
        owner.bombs_out -= 1


def end_pauses(round: Round) -> None:
    for player in round.players:
        if player.bombs_back_at:
            player.bombs_out -= sum(at <= round.tick for at in player.bombs_back_at)
            player.bombs_back_at = tuple(at for at in player.bombs_back_at if at > round.tick)


def lay(round: Round, player: Player) -> None:
    if player.bombs_left > 0 and player.cell not in round.bombs:
        bomb = add_bomb(round, player.cell, player.seat, player.reach, round.timing.fuse)
        round.handled[bomb.id] = Handling("laid", player.seat, round.tick)
        player.bombs_laid += 1
        round.record(EventKind.BOMB_PLACED, player.cell, player.seat)


def can_kick(round: Round, player: Player, direction: Direction) -> bool:
    step = round.board.steps[direction]
    bomb = round.bombs.get(player.cell + step) if player.can_kick else None
    return bomb is not None and bomb.heading == STAY and round.can_slide_to(bomb.cell + step)


def kick(round: Round, player: Player, direction: Direction) -> None:
    bomb = round.bombs[player.cell + round.board.steps[direction]]
    round.record(EventKind.BOMB_KICKED, bomb.cell, player.seat)
    round.handled[bomb.id] = Handling("kicked", player.seat, round.tick)
    bomb.heading = direction
    _slide(round, bomb)


def throw(round: Round, player: Player, direction: Direction) -> None:
    bomb = round.bombs.get(player.cell) or round.bombs.get(player.cell + round.board.steps[direction])
    if not player.can_throw or bomb is None or (landing := round.landing(bomb.cell, direction)) is None:
        return
    round.record(EventKind.BOMB_THROWN, bomb.cell, player.seat)
    round.handled[bomb.id] = Handling("threw", player.seat, round.tick)
    round.flying.append(round.bombs.pop(bomb.cell))
    bomb.origin, bomb.cell, bomb.heading = bomb.cell, landing, STAY
    bomb.arrives_at = round.tick + round.timing.flight
    bomb.explodes_at = max(bomb.explodes_at, bomb.arrives_at)


def move_bombs(round: Round) -> None:
    for bomb in tuple(round.bombs.values()):
        if bomb.heading and bomb.arrives_at <= round.tick:
            _slide(round, bomb)
    for bomb in tuple(round.flying):
        if bomb.arrives_at <= round.tick:
            _land(round, bomb)


def _slide(round: Round, bomb: Bomb) -> None:
    round.revision += 1
    onward = bomb.cell + round.board.steps[bomb.heading]
    if not round.can_slide_to(onward):
        bomb.heading = STAY
        return
    round.bombs[onward] = round.bombs.pop(bomb.cell)
    bomb.origin, bomb.cell = bomb.cell, onward
    bomb.arrives_at = round.tick + round.timing.slide


def _land(round: Round, bomb: Bomb) -> None:
    """If its tile was taken while it flew, it bounces to the nearest that is clear."""
    round.revision += 1
    round.flying.remove(bomb)
    if not round.is_clear(bomb.cell):
        board = round.board
        clear = board.floor & ~mask_of(round.bombs)
        if not clear:
            give_back(round, bomb)
            return
        x, y = board.tile(bomb.cell)
        bomb.cell = board.cell(
            min(map(board.tile, cells_of(clear)), key=lambda t: abs(t[0] - x) + abs(t[1] - y))
        )
    round.bombs[bomb.cell] = bomb
