"""Adds to a forecast the bombs that opponents might lay."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice

from behave_bomberman.mind.forecast import Forecast, Window
from behave_bomberman.mind.masks import blasts_from, rings
from behave_bomberman.rules.board import mask_of
from behave_bomberman.rules.pieces import Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import HALF_TILE, TILE


def expecting_bombs(forecast: Forecast, round: Round, opponents: Iterable[Player], steps: int) -> Forecast:
    """As if each armed opponent bombed every tile within `steps`, as soon as they could be there."""
    board, timing, stops = round.board, round.timing, round.flame_stops
    ground = board.floor & ~mask_of(round.bombs)
    laid: defaultdict[int, int] = defaultdict(int)
    flames: list[Window] = []
    for opponent in opponents:
        if opponent.bombs_left <= 0:
            continue
        area, first = 0, round.tick + 1
        last = first
        for step, ring in enumerate(islice(rings(board, 1 << opponent.cell, ground), steps + 1)):
            last = first + max(0, step * TILE - HALF_TILE) // opponent.speed
            laid[last] |= ring
            area |= ring
        burning = blasts_from(board, area, opponent.reach, stops)
        flames.append((first + timing.fuse, last + timing.fuse + timing.flame, burning))
        if round.rules.chain_reactions:
            flames += [
                (start, start + timing.flame, blasts_from(board, area & mask, opponent.reach, stops))
                for start, _, mask in forecast.deadly
                if area & mask and start >= first
            ]
    return forecast.plus(flames, [(tick, tick + timing.fuse + 1, cells) for tick, cells in laid.items()])
