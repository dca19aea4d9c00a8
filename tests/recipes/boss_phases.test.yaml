bot: mine.yaml
tests:
  each lost life begins the next phase:
    position:
      board: |
        #####
        #1#2#
        #####
      players: [{lives: 3}]
      bombs: [{at: [1, 1], fuse: 500ms}]
    expect:
      - {state: proud, at: 200ms}
      - {state: angry, at: 1s}
      - {never_runs: say, after: 1s, within: 2s}
  on its last life it is desperate, and attacks:
    position:
      board: |
        #########
        #.1....2#
        #.#.#.#.#
        #.......#
        #########
      players: [{lives: 1}]
    expect:
      - {state: desperate, at: 200ms}
      - {runs: say, within: 200ms}
      - {happens: bomb, within: 3s}
