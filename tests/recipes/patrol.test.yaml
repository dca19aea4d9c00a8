bot: mine.yaml
tests:
  pauses at each spot in turn, and begins again:
    position:
      board: |
        #########
        #1....#2#
        #########
      spots: {ambush: [[2, 1], [5, 1]]}
    expect:
      - {always: myself.tile.x == 2, after: 500ms, within: 1.1s}
      - {eventually: myself.tile.x == 5, within: 3s}
      - {eventually: myself.tile.x == 2, after: 3s, within: 6s}
  digs its way on, and keeps its place on the route while it hides:
    position:
      board: |
        ###########
        #....1+.#2#
        #.#.#######
        ###########
      spots: {ambush: [[1, 2], [7, 1]]}
    memory: {stop: 1}
    expect:
      - runs: take_cover
      - {always: stop == 1, within: 3s}
      - {eventually: myself.tile.x == 7, within: 8s}
