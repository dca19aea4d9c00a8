format: 1
host: bomberman
tests:
  starts in a state, in another seat, beside a person who lays a bomb:
    bot: scenarios-1-moments-bot.yaml
    state: late
    seat: 3
    actor: 2
    others: [nobody, {moves: '[[3, null], [1, 8]]'}]
    expect:
      - {state: late, at: 300ms}
      - never_enters: early
      - {happens: bomb, seat: 2, within: 200ms}
      - {happens: item, within: 500ms}
      - {happens: explosion, seat: 2, after: 900ms, within: 1.1s}
      - {counters: {items: 1}, at: 1s}
    position:
      board: |
        ###########
        #3.+.....2#
        #.#######.#
        #.........#
        ###########
      time: 10s
      players:
        - {at: [5, 3], out: true}
        - {name: person}
        - {name: sleeper, offset: [0.4, 0]}
      bombs:
        - {at: [4, 3], fuse: 1s, owner: 2, lands_in: 0.2s}
        - {at: [6, 3], fuse: 9s, sliding: right, slides_in: 0.1s}
      crumbling:
        - {at: [3, 1], left: 0.2s}
      items:
        - {at: [2, 1], item: reach}
      rules: {bombs: 2}
      hidden:
        buried: {speed: [[3, 1]]}
        walls_from: bottom right
        walls_closed: 0
        seed: 7
        draws: 12
        players:
          - {}
          - {taken: [bomb], habits: {dig: [9], attack: [270]}}
          - {carry: 20, decided: 297, unheard: 1, going: right, sets_off: 297, throws: false, peaks: {loot: {at: [1, 1], tick: 290, bombs_left: 1}}}
        events:
          - {kind: bomb_thrown, at: [7, 3], player: 2, item: null, by: null}
