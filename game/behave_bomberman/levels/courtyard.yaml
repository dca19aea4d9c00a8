format: 1
name: Courtyard
description: Few bricks and an open middle, made for kicks and throws.
board: |
  ###########
  #1.+?#?+.3#
  #.#+...+#.#
  #++.....++#
  #?#..#..#?#
  #++.....++#
  #.#+...+#.#
  #4.+?#?+.2#
  ###########
spots:
  ambush: [[4, 2], [6, 2], [4, 6], [6, 6]]
