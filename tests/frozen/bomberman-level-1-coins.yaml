format: 1
name: Mint
board: |
  #########
  #1..+..?#
  #.#.#.#.#
  #?..+..2#
  #########
items:
  - {at: [2, 1], item: coin}
  - {at: [6, 3], item: coin, points: 5}
  - {at: [3, 2], item: reach}
