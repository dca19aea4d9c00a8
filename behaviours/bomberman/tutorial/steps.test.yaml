# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
description: What each step of the tutorial sets out to show.

tests:
  step 1 walks about and lays no bomb:
    bot: 1-walk.yaml
    position:
      board: &corner |
        #######
        #1.+..#
        #.#####
        #.#####
        #######
      items: [{at: [1, 3], item: speed}]
    duration: 5s
    expect:
      - happens: item
      - never_happens: bomb

  step 2 bombs the brick in its way and stays to be burnt:
    bot: 2-priorities.yaml
    position: &walled_off
      board: |
        #######
        #1.+.2#
        #.#####
        #.#####
        #######
    expect:
      - {runs: chase, within: 100ms}
      - dies: 3s
      - counters: {bombs: 1, self_kills: 1}

  step 3 takes cover from the same bomb:
    bot: 3-safety.yaml
    position: *walled_off
    expect:
      - happens: explosion
      - runs: take_cover
      - survives: 4s

  step 3 lays no bomb that it could not escape:
    bot: 3-safety.yaml
    position:
      board: |
        #####
        #1+2#
        #####
    duration: 3s
    expect:
      - never_happens: bomb

  step 4 fetches an item before it digs:
    bot: 4-map.yaml
    position:
      board: *corner
      items: [{at: [1, 3], item: speed}]
    duration: 3s
    expect:
      - {happens: item, within: 1s}
      - {never_happens: bomb, within: 1s}
      - {happens: bomb, after: 1s}

  step 5 hunts down an opponent who is near:
    bot: 5-states.yaml
    position:
      board: |
        #########
        #1.....2#
        #.#.#####
        #...#####
        #########
    expect:
      - {enters: hunt, within: 1s}
      - wins: 6s

  step 5 gives up a hunt only after a second:
    bot: 5-states.yaml
    senses: {enemy_distance: 5, enemy_in_blast: false, bomb_traps_enemy: false}
    steps:
      - at: 1s
        senses: {enemy_distance: 6}
        expect: {enters: gather, after: 900ms, within: 1.1s}

  step 6 hunts from further off when the slider is raised:
    bot: 6-params.yaml
    params: {hunt_range: 12}
    senses: {enemy_distance: 12, enemy_in_blast: false, bomb_traps_enemy: false}
    steps:
      - at: 0s
        expect: {state: hunt}

  step 7 drops a hunt for good when the walls are due:
    bot: 7-walls.yaml
    senses: {time_to_walls: 11, enemy_distance: 2, enemy_in_blast: false, bomb_traps_enemy: false}
    steps:
      - at: 0s
        expect: {state: hunt}
      - at: 1s
        senses: {time_to_walls: 9}
        expect: {state: hold}

  step 9 passes over a near item for a more useful one:
    bot: 9-query.yaml
    position:
      board: |
        ###########
        #..1....+2#
        ###########
      items: [{at: [1, 1], item: speed}, {at: [6, 1], item: bomb}]
    duration: 2s
    expect:
      - {holds: "prize.kind == 'bomb'", at: 100ms}
      - {running: go_to, at: 100ms}
      - happens: item
