"""One player's input for one tick: a direction, or STAY, joined by `|` to any of the flags."""

from typing import Final

Command = int
Direction = int

STAY: Final = 0
UP: Final = 1
RIGHT: Final = 2
DOWN: Final = 3
LEFT: Final = 4
DIRECTION_BITS: Final = 7

BOMB: Final = 8
"""Lay a bomb on the player's tile, before moving."""

THROW: Final = 16
"""Throw the bomb underfoot, or else the one ahead, the way the command points or the player faces."""

TO_CENTRE: Final = 32
"""End this tick's move on the next tile centre, if it would pass one.

The distance given up is added to the next tick's move, so stopping to think costs and gains no speed.
"""

CALL: Final = 64
"""Call for help. It changes nothing on the board: allies hear it, and a speech bubble shows it."""

DIRECTIONS: Final = (UP, RIGHT, DOWN, LEFT)

# Indexed by direction.
VECTORS: Final = ((0, 0), (0, -1), (1, 0), (0, 1), (-1, 0))
OPPOSITE: Final = (STAY, DOWN, LEFT, UP, RIGHT)
DIRECTION_NAMES: Final = ("stay", "up", "right", "down", "left")

ALL_COMMANDS: Final = frozenset(c for c in range(CALL * 2) if c & DIRECTION_BITS <= LEFT)
