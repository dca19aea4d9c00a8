# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
bot: ../classic.yaml

tests:
  hides from a bomb:
    position:
      board: |
        #######
        #1....#
        #.###.#
        #.....#
        #######
      bombs: [{at: [2, 1], fuse: 1.5s, reach: 3}]
    seeds: 3
    expect:
      - {runs: hide, within: 300ms}
      - survives: 3s

  picks up an item nearby:
    position:
      board: |
        #######
        #1....#
        #######
      items: [{at: [4, 1], item: speed}]
    expect:
      - {happens: item, within: 3s}

  digs through to an opponent and wins:
    position:
      board: |
        ###########
        #1..+.....#
        #.#.#.#.#.#
        #...+....2#
        ###########
    others: [dummy]
    duration: 30s
    seeds: 3
    expect:
      - runs: dig
      - enters: attacking
      - wins

  attacks only while an opponent is near:
    params: {hesitation: 0, attack_range: 5}
    senses: {enemy_distance: 9, item_distance: 99, bricks_in_blast: 0, enemy_in_blast: true, bomb_is_safe: true}
    actions: {take_cover: failure}
    steps:
      - at: 0s
        expect: {state: exploring, running: approach, never_runs: drop_bomb}
      - at: 1s
        senses: {enemy_distance: 2}
        expect: {state: attacking, runs: drop_bomb}
      - at: 2s
        senses: {enemy_distance: 6}
        expect: {state: exploring}

  stops to think when it hesitates:
    params: {hesitation: 1}
    senses: {enemy_distance: 30}
    actions: {take_cover: failure}
    expect:
      - {running: hesitate, at: 200ms}
      - never_runs: chase

  spares an item that its bomb would burn:
    senses: {enemy_distance: 30, item_distance: 99, bricks_in_blast: 2, items_in_blast: 1, bomb_is_safe: true}
    actions: {take_cover: failure}
    expect:
      - never_runs: drop_bomb
