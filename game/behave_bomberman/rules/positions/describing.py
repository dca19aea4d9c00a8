"""A round as a position: the reverse of `position.py`. Whatever is at its default is left out."""

from typing import Any

from behave_bomberman.rules.board import cells_of
from behave_bomberman.rules.commands import DIRECTION_NAMES
from behave_bomberman.rules.pieces import Bomb, Player
from behave_bomberman.rules.positions.hidden import Hidden, HiddenPlayer, UnheardEvent
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.settings import Abilities
from behave_bomberman.rules.starting import new_player
from behave_bomberman.rules.units import TICKS_PER_SECOND, TILE, tiles_a_second


def describe_round(round: Round, players: list[HiddenPlayer], events: list[UnheardEvent]) -> dict[str, Any]:
    """`players` and `events` are what the bots' side of the round adds to `hidden`."""
    board, tile = round.board, round.board.tile
    starts = {player.cell: player for player in reversed(round.living)}
    rows = [list(row) for row in board.rows]
    for cell, player in starts.items():
        rows[tile(cell)[1]][tile(cell)[0]] = str(player.seat + 1)
    flames = {
        (cell, blast.owner): blast.ends_at
        for blast in round.blasts
        for cell in cells_of(blast.mask & board.floor)
    }
    return _given(
        board="".join("".join(row) + "\n" for row in rows),
        time=_time(round.tick),
        players=[_player(round, each, is_marked=starts.get(each.cell) is each) for each in round.players],
        bombs=[_bomb(round, bomb) for bomb in (*round.bombs.values(), *round.flying)],
        flames=[
            _given(at=tile(cell), left=_time(ends_at - round.tick), owner=player_number(owner))
            for (cell, owner), ends_at in flames.items()
        ],
        crumbling=[
            {"at": tile(cell), "left": _time(at - round.tick)} for cell, at in round.crumbling.items()
        ],
        items=[
            _given(at=tile(cell), item=item.value, points=round.coin_points.get(cell))
            for cell, item in round.items.items()
        ],
        spots={
            name: [spot for spot in spots if not board.solid >> board.cell(spot) & 1]
            for name, spots in round.spots.items()
        },
        rules=round.rules.model_dump(mode="json", exclude_defaults=True),
        hidden=_hidden(round, players, events).model_dump(mode="json", exclude_defaults=True),
    )


def player_number(seat: int | None) -> int | None:
    return None if seat is None else seat + 1


def _player(round: Round, player: Player, is_marked: bool) -> dict[str, Any]:
    at = None if is_marked else round.board.tile(player.cell)
    who = _given(name=player.name, at=at, team=player.team, is_human=player.is_human, wins=player.wins)
    who |= _given(points=player.points, bombs_back_in=[_time(at - round.tick) for at in player.bombs_back_at])
    if not player.alive:
        return {**who, "out": True}
    usual = new_player(round.rules, player.seat, "", 0)
    own = {
        key: value for key in Abilities.model_fields if (value := getattr(player, key)) != getattr(usual, key)
    }
    if "speed" in own:
        own["speed"] = tiles_a_second(player.speed)
    offset = tuple(float(f"{units / TILE:.4f}") for units in (player.dx, player.dy))
    return (
        who
        | own
        | _given(
            facing=DIRECTION_NAMES[player.facing],
            offset=None if player.centred else offset,
            safe_for=_time(player.safe_until - round.tick),
        )
    )


def _bomb(round: Round, bomb: Bomb) -> dict[str, Any]:
    arrives_in = _time(bomb.arrives_at - round.tick)
    return _given(
        at=round.board.tile(bomb.cell),
        fuse=_time(bomb.explodes_at - round.tick),
        reach=bomb.reach,
        owner=player_number(bomb.owner),
        sliding=bomb.heading and DIRECTION_NAMES[bomb.heading],
        slides_in=bomb.heading and arrives_in,
        lands_in=bomb in round.flying and arrives_in,
    )


def _hidden(round: Round, players: list[HiddenPlayer], events: list[UnheardEvent]) -> Hidden:
    return Hidden(
        buried={
            item: tuple(round.board.tile(cell) for cell, held in round.buried.items() if held is item)
            for item in dict.fromkeys(round.buried.values())
        },
        walls_from=round.walls_from,
        walls_closed=round.walls_closed,
        seed=round.random.seed,
        draws=round.random.draws,
        players=tuple(
            bot.model_copy(update={"carry": player.carry, "taken": tuple(player.taken)})
            if player.alive
            else HiddenPlayer()
            for player, bot in zip(round.players, players, strict=True)
        ),
        events=tuple(events),
    )


def _time(ticks: int) -> str:
    """Empty unless it is still to come. Two decimals are enough to give the same tick back."""
    return f"{ticks / TICKS_PER_SECOND:.2f}".rstrip("0").rstrip(".") + "s" if ticks > 0 else ""


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
