"""Bomberman with its players as things, to see queries in a real match."""

from copy import copy

import behave_bomberman
from behave_bomberman.rules.pieces import Player

WIDTH = 15
"""Of the usual board."""

host = copy(behave_bomberman.host)
host.senses, host.types, host.declared_types = dict(host.senses), {}, {}
host.type(Player, fields=("name", "reach", "bombs"), tile=lambda player: divmod(player.cell, WIDTH)[::-1])


@host.sense
def others(me) -> list[Player]:
    return me.opponents


@host.sense
def gap_to(me, other: Player) -> int:
    (x, y), (own_x, own_y) = me.board.tile(other.cell), me.board.tile(me.player.cell)
    return abs(x - own_x) + abs(y - own_y)


BOT = """\
params: {sight: 18, laps: [1, 2]}
memory:
  rival: {type: player}
  ranking: {type: list, of: player}
queries:
  prey:
    description: Whom to go for.
    from: others
    as: foe
    where: gap_to(foe) < sight
    score:
      near: ramp(gap_to(foe), 20, 0) * 8
      weak: 3 - foe.reach
      grudge: 2 if foe == rival else 0
  threat:
    from: others
    score: it.bombs * it.reach
tree:
  selector:
    - take_cover
    - [set: {ranking: ranked(prey)}, {set: {rival: threat}, when: rival == none}, fail]
    - wander
"""
