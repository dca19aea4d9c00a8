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
