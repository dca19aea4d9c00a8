bot: mine.yaml
tests:
  goes to where it last saw them, and then gives up:
    position:
      board: |
        ###########
        #1.......2#
        #########.#
        #.........#
        #.#########
        #.........#
        ###########
      players: [{}, {speed: 8}]
    others: [runner.yaml]
    expect:
      - {enters: hunt, within: 200ms}
      - {state: search, at: 1s}
      - {always: "last_seen == tile(9, 1)", after: 200ms, within: 2s}
      - {eventually: myself.tile == last_seen, within: 4s}
      - {state: search, at: 4.5s}
      - {state: roam, at: 6s}
