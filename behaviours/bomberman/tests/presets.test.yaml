# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
description: A lower preset is slower to react, dithers, and sees less far ahead.

tests:
  experienced gets clear of a bomb that is about to go off: &sudden
    bot: ../champion.yaml@experienced
    position: &corner
      board: |
        #########
        #1....#2#
        #.#.#.###
        #.....###
        #########
      bombs: [{at: [2, 1], fuse: 0.3s}]
    seeds: 3
    expect: {survives: 2s}
  amateur is too slow for that: {<<: *sudden, bot: ../champion.yaml@amateur, expect: {dies: 1s}}

  amateur gets clear with a second's warning: &warned
    bot: ../champion.yaml@amateur
    position:
      <<: *corner
      bombs: [{at: [2, 1], fuse: 1s}]
    seeds: 3
    expect: {survives: 2s}
  beginner is too slow for that: {<<: *warned, bot: ../champion.yaml@beginner, expect: {dies: 1.5s}}
  adaptive hands its preset on: {<<: *warned, bot: ../adaptive.yaml@beginner, expect: {dies: 1.5s}}

  beginner gets clear of a fresh bomb:
    bot: ../champion.yaml@beginner
    position:
      <<: *corner
      bombs: [{at: [2, 1]}]
    seeds: 3
    expect: {survives: 3.5s}

  beginner dithers: &calm
    bot: ../champion.yaml@beginner
    position: {<<: *corner, bombs: []}
    expect: {runs: dither}
  experienced never does: {<<: *calm, bot: ../champion.yaml@experienced, expect: {never_runs: dither}}

  amateur springs a trap that it has time to see: &sure_trap
    bot: ../champion.yaml@amateur
    position:
      board: |
        #########
        #2.1....#
        ###.#.#.#
        ###.....#
        #########
      players: [{reach: 2}]
    expect: {runs: trap, within: 200ms}
  beginner does not see it: {<<: *sure_trap, bot: ../champion.yaml@beginner, expect: {never_runs: trap}}

  beginner knows of its own bomb, however long ago it laid it:
    bot: ../champion.yaml@beginner
    position:
      <<: *corner
      bombs: [{at: [2, 1], fuse: 1s, owner: 1}]
    seeds: 3
    expect: {survives: 2s}

  # The way to its opponent leads past the bomb, and it would be too slow to turn back.
  aggressive beginner does not charge into its own blast:
    bot: ../aggressive.yaml@beginner
    position:
      board: |
        #########
        #1.+...2#
        #.#######
        #########
      rules: {item_chance: 0}
    seeds: 5
    expect: [happens: explosion, survives: 6s]
