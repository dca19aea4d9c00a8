format: 1
name: Duel
description: A small board where the first contact comes early.
board: |
  ###########
  #1.+?+?+.3#
  #.#+#.#+#.#
  #++.+++.++#
  #?#+#.#+#?#
  #++.+++.++#
  #.#+#.#+#.#
  #4.+?+?+.2#
  ###########
spots:
  ambush: [[3, 3], [7, 3], [3, 5], [7, 5]]
