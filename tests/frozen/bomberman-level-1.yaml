format: 1
name: Frozen
description: Every kind of tile.
board: |
  #########
  #1.+?+%.#
  #.#.#.#.#
  #.%+?+.2#
  #########
spots:
  ambush: [[3, 2], [5, 2]]
