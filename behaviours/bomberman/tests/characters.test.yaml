# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
description: The bots that know who is who.

tests:
  ambusher waits out of sight of a choke point:
    bot: ../ambusher.yaml
    position: &two_rooms
      board: |
        ###############
        #.....###.....#
        #.#.#.###.#.#.#
        #.1...........#
        #.#.#.###.#.#.#
        #.....###..2..#
        ###############
      players: [{}, {at: [11, 3]}]
    duration: 5s
    expect:
      - {state: lurk, holds: "value_at(choke_points, gate) == 1 and not in_sight(gate)"}
      - never_happens: bomb

  ambusher springs on whoever comes through, and then goes where it last saw them:
    bot: ../ambusher.yaml
    position: *two_rooms
    others: [{bot: classic, params: {hesitation: 0.5}}]
    duration: 10s
    seeds: 3
    expect: [enters: lurk, enters: spring, happens: bomb, enters: search, eventually: last_seen != none]

  grudge takes a near miss to heart, and passes a nearer opponent to hunt:
    bot: ../grudge.yaml
    position: &three
      board: |
        ###############
        #..1.2......3.#
        #.#.#.#.#.#.#.#
        #.............#
        ###############
      bombs: [{at: [1, 1], owner: 3, fuse: 0.1s, reach: 1}]
    params: {hesitation: 1}
    duration: 1s
    expect: [runs: say, {holds: "rival == opponents[1]", state: hunt}]

  grudge keeps its bombs for its rival:
    bot: ../grudge.yaml
    position:
      <<: *three
      bombs: [{at: [1, 1], owner: 3, fuse: 0.04s, reach: 1}]
    duration: 4s
    expect: [{never_happens: bomb, within: 1.5s}, happens: bomb, eventually: steps_to(rival) <= 3]

  grudge takes its killer's name as it dies:
    bot: ../grudge.yaml
    position:
      <<: *three
      flames: [{at: [3, 1], owner: 2}]
    expect: [dies, runs: say, eventually: "killer == opponents[0]"]

  buddy goes to a person before a nearer bot:
    bot: ../buddy.yaml
    position:
      board: |
        #####################
        #2...........1.3..#4#
        #.#.#.#.#.#.#.#.#.###
        #.................###
        #####################
      players: [{team: 1}, {team: 1, is_human: true}, {team: 1}, {team: 2}]
    duration: 4s
    expect: {holds: friend.is_human and steps_to(friend) <= leash}

  buddy leaves an item to a person, and takes one that is far from them:
    bot: ../buddy.yaml
    position:
      board: |
        ###############
        #2...1......#3#
        #.#.#.#.#.#.###
        #...........###
        ###############
      players: [{team: 1}, {team: 1, is_human: true}, {team: 2}]
      items: [{at: [4, 1], item: speed}, {at: [9, 1], item: reach}]
    duration: 5s
    expect: {holds: "count(items) == 1 and items[0].kind == speed"}

  buddy passes up a sure trap that would also catch its ally:
    bot: ../buddy.yaml
    position: &dead_end
      board: |
        #########
        #321....#
        ###.#.#.#
        ###.....#
        #########
      players: [{team: 1, reach: 2}, {team: 1, is_human: true}, {team: 2, bombs: 0}]
    duration: 3s
    expect: [never_happens: bomb, {survives: 3s, seat: 2}]

  champion springs that trap:
    bot: ../champion.yaml
    position:
      <<: *dead_end
      players: [{team: 1, reach: 2}, {team: 1, bombs: 0}, {team: 2, bombs: 0}]
    duration: 3s
    expect: {dies: 3s, seat: 2}

  buddy does not shut in a bot ally either:
    bot: ../buddy.yaml
    position:
      <<: *dead_end
      players: [{team: 1, reach: 2}, {team: 1}, {team: 2, bombs: 0}]
    duration: 200ms
    expect: [never_happens: bomb, eventually: bomb_traps_enemy and shut_in != none]

  buddy borrows the tactician for its last stand:
    bot: ../buddy.yaml
    position: &last_stand
      board: |
        #########
        #1.2..#3#
        #########
      players: [{team: 1}, {team: 1}, {team: 2}]
      time: 115s
    duration: 500ms
    expect: {runs: make_move}

  but not beside a person:
    bot: ../buddy.yaml
    position: {<<: *last_stand, players: [{team: 1}, {team: 1, is_human: true}, {team: 2}]}
    duration: 500ms
    expect: [enters: last_stand, never_runs: make_move]

  buddy races for the last tile:
    bot: ../buddy.yaml
    position:
      board: |
        ############
        #2#..1.....#
        ############
      rules: {sudden_death: 20s, round_time: 24.9s}
      time: 20s
    duration: 1.5s
    expect: [runs: outlast, eventually: myself.tile in last_tiles]

  buddy lays no more bombs once its last opponent is doomed:
    bot: ../buddy.yaml
    position:
      board: |
        #########
        #3.1...2#
        ###.#.#.#
        ###.....#
        #########
      players: [{team: 1, reach: 2}, {team: 1}, {team: 2, bombs: 0}]
      bombs: [{at: [2, 1], reach: 1, fuse: 2s}]
      time: 175s
    duration: 1s
    expect: [never_happens: bomb, eventually: has_won and bomb_wins_race]

  buddy goes for whoever threatens its ally:
    bot: ../buddy.yaml
    position:
      board: |
        ###############
        #1.....3..2...#
        #.#.#.#.#.#.#.#
        #.............#
        ###############
      players: [{team: 1}, {team: 1}, {team: 2}]
    duration: 4s
    expect: [enters: defend, runs: say, happens: bomb]

  buddy answers a call for help:
    bot: ../buddy.yaml
    position:
      board: |
        #####################
        #1..............2.3.#
        #.#.#.#.#.#.#.#.#.#.#
        #...................#
        #####################
      players: [{team: 1}, {team: 1}, {team: 2}]
    others: [{bot: ../buddy.yaml, params: {caution: 0, nerve: 0}}]
    duration: 5s
    expect: [{tells_team: help, seat: 2}, enters: answer, eventually: steps_to(called_to) <= 2]

  boss announces a new phase for each life that it loses:
    bot: ../boss.yaml
    position:
      board: |
        #######
        #1#..2#
        #######
      players: [{lives: 3}]
      flames: [{at: [1, 1], left: 2.5s}]
    duration: 3s
    expect: [enters: angry, {runs: say, after: 1s}, {state: desperate}, survives]

  boss stands still and warns before a barrage:
    bot: ../boss.yaml
    position:
      board: |
        #################
        #1.............2#
        #.#.#.#.#.#.#.#.#
        #...............#
        #################
      players: [{lives: 2, bombs: 3, reach: 2}]
    duration: 5s
    expect:
      - {runs: say, after: 2s, within: 3s}
      - {never_happens: bomb, within: 3.4s}
      - {running: barrage, at: 3s}
      - {counters: {bombs: {at_least: 2}}}
