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
    position:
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
  collector finishes off its twin: {<<: *finishes, bot: ../collector.yaml, others: [../collector.yaml]}
  adaptive finishes off its twin: {<<: *finishes, bot: ../adaptive.yaml, others: [../adaptive.yaml]}
  champion finishes off its twin: {<<: *finishes, bot: ../champion.yaml, others: [../champion.yaml]}
