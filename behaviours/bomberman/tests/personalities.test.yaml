# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
description: What sets each personality apart.

tests:
  # An opponent lies one way, and an item the other.
  aggressive passes up a far item to attack:
    bot: ../aggressive.yaml
    position: &choice
      board: |
        #################
        #..........1...2#
        #.#.#.#.#.#.#.#.#
        #...............#
        #################
      items: [{at: [1, 3], item: speed}]
    duration: 4s
    expect: [enters: brawl, happens: bomb, never_happens: item]

  collector crosses the board for an item, and leaves the opponent be:
    bot: ../collector.yaml
    position: *choice
    duration: 6s
    expect: [happens: item, never_happens: bomb]

  cautious backs away from an opponent:
    bot: ../cautious.yaml
    position: &meeting
      board: |
        ###############
        #.............#
        #.#.#.#.#.#.#.#
        #..........1.2#
        #.#.#.#.#.#.#.#
        #.............#
        ###############
    duration: 4s
    expect: [enters: on_guard, eventually: enemy_distance > 4, never_happens: bomb]

  # The only way out leads past its opponent, who could close it.
  aggressive lays no bomb that could shut it in:
    bot: ../aggressive.yaml
    position: &dead_end
      board: |
        #########
        #1.2....#
        #########
      players: [{reach: 2}]
    expect: {never_happens: bomb, within: 200ms}

  but it does with no nerve at all:
    {bot: ../aggressive.yaml, params: {nerve: 0}, position: *dead_end, expect: {happens: bomb, within: 200ms}}

  collector keeps its personal space:
    bot: ../collector.yaml
    params: {personal_space: 4}
    position: *meeting
    expect: [{holds: enemy_distance >= 4, at: 3s}, never_happens: bomb]

  cautious leaves a dead end before an opponent can close it:
    bot: ../cautious.yaml
    position:
      board: |
        #########
        #1.....2#
        ###.#.#.#
        ###.....#
        #########
      players: [{}, {at: [5, 1], reach: 3}]
    expect: [{runs: make_room, within: 1s}, {holds: not could_be_trapped(4), at: 2s}]

  cautious leaves a tunnel that an opponent could kick a bomb down:
    bot: ../cautious.yaml
    position:
      board: |
        ##############
        #1......2....#
        #####.#.#.#.##
        #####.......##
        ##############
      players: [{}, {can_kick: true, bombs: 0}]
    duration: 3s
    expect: [eventually: cornered, {holds: here(dead_ends) == 0, at: 2s}]

  champion springs a sure trap at once:
    bot: ../champion.yaml
    position:
      board: |
        #########
        #2.1....#
        ###.#.#.#
        ###.....#
        #########
      players: [{reach: 2}]
    others: [../champion.yaml]
    seeds: 3
    expect: [{runs: trap, within: 200ms}, wins: 3s]

  champion holds the middle when the walls close:
    bot: ../champion.yaml
    position:
      board: |
        #########
        #1....#2#
        #.#.#.###
        #.......#
        #.#.#.#.#
        #.......#
        #########
      rules: {sudden_death: 3s, round_time: 20s}
    duration: 20s
    expect: [enters: last_stand, runs: head_inland, wins]

  aggressive loses its temper in a long fight, and finds it again:
    bot: ../aggressive.yaml
    params: {temper: 2s}
    senses:
      {enemy_distance: 3, item_distance: 999, bombs_left: 0, bricks_in_blast: 0, in_danger: false, can_kick: false,
       can_throw: false, time_left: 100, players_block: false, reach: 1, bricks_left: 0, time_to_walls: 40}
    steps:
      - {at: 1s, expect: {state: cool}}
      - {at: 3s, expect: {state: furious, memory: {fed_up: false}}}
      - {at: 4s, senses: {enemy_distance: 9}}
      - {at: 5s, expect: {state: hunt}}
      # Late in the round, a fury makes it careless too.
      - {at: 6s, senses: {enemy_distance: 3, time_left: 40}}
      - {at: 9s, expect: {state: furious, memory: {fed_up: true}}}
      - {at: 10s, senses: {enemy_distance: 9}}
      - {at: 11s, expect: {state: hunt, memory: {fed_up: false}}}
    duration: 12s

  aggressive spends a spare bomb at long range only in a fury:
    bot: ../aggressive.yaml
    params: {temper: 1s}
    senses:
      {enemy_distance: 5, item_distance: 999, bombs_left: 2, bricks_in_blast: 0, in_danger: false, can_kick: false,
       can_throw: false, time_left: 100, players_block: false, reach: 1, bricks_left: 0, time_to_walls: 40,
       kicker_distance: 999, bomb_is_safe: true}
    steps:
      - {at: 0s, expect: {never_runs: rage}}
      - {at: 1s, expect: {runs: rage}}
    duration: 2s

  # Its bomb would shut the other in, but the other could walk into it as it is laid, and kick it into the flames.
  champion lays no last bomb between a kicker and flames:
    bot: ../champion.yaml
    params: {showdown: 0}
    position: &last_tiles
      board: |
        #######
        #21...#
        ###.#.#
        #######
      players: [{}, {can_kick: true}]
      flames: [{at: [3, 1], left: 200ms}]
      rules: {sudden_death: off, round_time: 5s}
    expect: {never_happens: bomb, within: 100ms}

  but it does if the other cannot kick:
    bot: ../champion.yaml
    params: {showdown: 0}
    position: {<<: *last_tiles, players: [{}, {}]}
    expect: {happens: bomb, within: 100ms}

  # It could dig, and wait on its own bomb for the other's blast to pass. The opponent might then bomb again.
  champion does not dig while a blast bars its way out:
    bot: ../champion.yaml
    params: {privacy: 0, caution: 0}
    position: &barred
      board: |
        #########
        #2......#
        #.#######
        #...1+..#
        #.#######
        #########
      players: [{reach: 2}, {}]
      bombs: [{at: [2, 3], fuse: 700ms, reach: 1}]
    expect: {never_happens: bomb, within: 500ms}

  but it does if it is not wary:
    bot: ../champion.yaml
    params: {privacy: 0, wary: false, caution: 0}
    position: *barred
    expect: {happens: bomb, within: 500ms}
