# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
description: Two textbook bots fight to a draw. Late in a round, a personality finishes off its twin.

tests:
  two classic draw, though one is far stronger:
    bot: ../classic.yaml
    others: [../classic.yaml]
    position: &uneven
      board: |
        ###########
        #1........#
        #.#.#.#.#.#
        #.........#
        #.#.#.#.#.#
        #.........#
        #.#.#.#.#.#
        #........2#
        ###########
      players: [{reach: 4, bombs: 3, speed: 5}, {reach: 2}]
      rules: {sudden_death: 3s, round_time: 30s}
    duration: 30s
    seeds: 3
    expect: [dies, {seat: 2, dies: 30s}]

  the stronger of two aggressive wins:
    bot: ../aggressive.yaml
    others: [../aggressive.yaml]
    position: *uneven
    duration: 30s
    seeds: 3
    expect: [wins]

  # The twin is in a dead end, and the walls have begun to close.
  aggressive finishes off its twin: &finishes
    bot: ../aggressive.yaml
    others: [../aggressive.yaml]
    position: &dead_end
      board: |
        ###########
        #.........#
        #.###.#.#.#
        #.#2.1....#
        #.###.#.#.#
        #.........#
        ###########
      rules: {reach: 2, sudden_death: 10s, round_time: 70s}
      time: 10s
    seeds: 3
    expect: {wins: 3s}
  cautious finishes off its twin: {<<: *finishes, bot: ../cautious.yaml, others: [../cautious.yaml]}
  adaptive finishes off its twin: {<<: *finishes, bot: ../adaptive.yaml, others: [../adaptive.yaml]}
  champion finishes off its twin: {<<: *finishes, bot: ../champion.yaml, others: [../champion.yaml]}
  collector finishes off its twin, but only in the last seconds:
    <<: *finishes
    bot: ../collector.yaml
    others: [../collector.yaml]
    position: {<<: *dead_end, time: 56s}

  champion ends a stand-off with its equal:
    bot: ../champion.yaml
    others: [../champion.yaml]
    position:
      board: |
        #########
        #.......#
        #.#.#.#.#
        #..1.2..#
        #.#.#.#.#
        #.......#
        #########
      rules: {sudden_death: 1s, round_time: 45s}
    duration: 5s
    expect: [eventually: fed_up, happens: bomb]

  # The twin could cut off any way out, so neither would dig, and the walls would take both.
  champion digs on beside its equal when it is walled out:
    bot: ../champion.yaml
    others: [../champion.yaml]
    params: {showdown: 0}
    position:
      board: |
        ###########
        #2.1......#
        ###+#######
        ###.......#
        #####.#####
        #####.#####
        ###########
      rules: {sudden_death: 9s, round_time: 90s}
    duration: 6s
    expect: [eventually: walled_out, happens: bomb]
