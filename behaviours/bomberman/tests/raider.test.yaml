# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
bot: ../raider.yaml

tests:
  flees from a bomb, then goes back to exploring:
    position:
      board: |
        #########
        #1......#
        #.#####.#
        #.......#
        #########
      bombs: [{at: [2, 1], fuse: 1.5s, reach: 3}]
    expect:
      - {enters: flee, within: 300ms}
      - {enters: explore, after: 100ms}
      - survives: 5s

  digs its way to an item:
    position:
      board: |
        #########
        #...1.?.#
        #.#.#####
        #...#####
        #########
    seeds: 3
    expect:
      - runs: bomb_and_run
      - happens: item
      - survives

  lays no bomb that it could not escape:
    position:
      board: |
        #####
        #1+2#
        #####
    expect:
      - never_happens: bomb
      - survives

  beats an opponent who stands still:
    position:
      board: |
        #########
        #1......#
        #.#.#.#.#
        #......2#
        #########
    others: [dummy]
    duration: 20s
    seeds: 3
    expect:
      - enters: fight
      - wins
      - counters: {kills: 1, self_kills: 0}

  leaves a fight only once the opponent has stayed away:
    senses: {in_danger: false, enemy_in_blast: false, enemy_distance: 3}
    steps:
      - at: 0s
        expect: {state: fight, running: chase}
      - at: 1s
        senses: {enemy_distance: 9}
        expect: {never_enters: explore}
      - at: 1.3s
        senses: {enemy_distance: 4}
      - at: 2s
        senses: {enemy_distance: 9}
        expect: {enters: explore, after: 500ms, within: 600ms}

  returns to the fight after an escape:
    senses: {in_danger: false, enemy_in_blast: false, enemy_distance: 2}
    steps:
      - at: 1s
        senses: {in_danger: true}
        expect: {state: flee, running: take_cover}
      - at: 2s
        senses: {in_danger: false}
        expect: {state: fight, memory: {escapes: 1}}

  keeps out of fights when timid:
    bot: ../raider.yaml@timid
    senses: {in_danger: false, enemy_distance: 2}
    expect:
      - never_enters: fight

  lays no bomb that its opponent could answer:
    description: A moment of a duel, in which examples/careless-raider.yaml is shut in with its own bomb.
    state: fight
    expect:
      - survives: 6s
    others:
      - {bot: classic, state: attacking}
    position:
      board: |
        ###########
        #..2.1....#
        #.#.#.#.#.#
        #.........#
        #.#.#.#.#.#
        #.........#
        #.#.#.#.#.#
        #.........#
        ###########
      time: 90.67s
      players:
        - {name: raider, reach: 4, can_throw: true, facing: up}
        - {name: classic, speed: 4.5, reach: 2, bombs: 5, can_kick: true, can_throw: true, facing: up}
      bombs:
        - {at: [5, 5], fuse: 0.37s, reach: 2, owner: 2}
      flames:
        - {at: [7, 1], left: 0.23s, owner: 1}
        - {at: [7, 2], left: 0.23s, owner: 1}
        - {at: [7, 3], left: 0.23s, owner: 1}
        - {at: [7, 4], left: 0.23s, owner: 1}
        - {at: [7, 5], left: 0.23s, owner: 1}
        - {at: [7, 6], left: 0.23s, owner: 1}
        - {at: [7, 7], left: 0.23s, owner: 1}
