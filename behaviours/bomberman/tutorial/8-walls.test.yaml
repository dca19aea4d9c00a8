bot: 7-walls.yaml
tests:
  makes for the middle before the walls close:
    position:
      board: |
        #########
        #1......#
        #.#.#.#.#
        #.......#
        #.#.#.#+#
        #.....+2#
        #########
      time: 112s
    expect:
      - {enters: hold, within: 1s}
      - {holds: here(middle) == best(middle), at: 3s}
      - survives: 8s
