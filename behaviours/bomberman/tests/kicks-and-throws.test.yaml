# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
description: The textbook bot never kicks or throws, even to save its life. Every personality does.

tests:
  classic dies behind a bomb that it could kick:
    bot: ../classic.yaml
    position: &kicker
      board: |
        ###########
        #1......#2#
        ###########
      bombs: [{at: [2, 1], fuse: 2s, reach: 2, owner: 2}]
      players: [{can_kick: true}]
    expect: [never_happens: kick, dies: 2.5s]

  aggressive kicks its way out: &kicks
    bot: ../aggressive.yaml
    position: *kicker
    seeds: 3
    expect: [{happens: kick, within: 2s}, survives: 3s]
  cautious kicks its way out: {<<: *kicks, bot: ../cautious.yaml}
  collector kicks its way out: {<<: *kicks, bot: ../collector.yaml}
  adaptive kicks its way out: {<<: *kicks, bot: ../adaptive.yaml}
  champion kicks its way out: {<<: *kicks, bot: ../champion.yaml}

  classic dies behind a bomb that it could throw:
    bot: ../classic.yaml
    position: &thrower
      <<: *kicker
      players: [{can_throw: true}]
    expect: [never_happens: throw, dies: 2.5s]

  aggressive throws its way out: &throws
    bot: ../aggressive.yaml
    position: *thrower
    seeds: 3
    expect: [{happens: throw, within: 2s}, survives: 3s]
  cautious throws its way out: {<<: *throws, bot: ../cautious.yaml}
  collector throws its way out: {<<: *throws, bot: ../collector.yaml}
  adaptive throws its way out: {<<: *throws, bot: ../adaptive.yaml}
  champion throws its way out: {<<: *throws, bot: ../champion.yaml}

  # It could simply step aside, so this kick is an attack.
  aggressive kicks a bomb at an opponent:
    bot: ../aggressive.yaml
    position:
      board: |
        #######
        #1...2#
        #.#####
        #...###
        #######
      bombs: [{at: [2, 1], fuse: 2s, reach: 2}]
      players: [{can_kick: true, bombs: 0}]
    expect: [{happens: kick, within: 1s}, wins: 3s]

  aggressive throws its own bomb at an opponent:
    bot: ../aggressive.yaml
    position:
      board: |
        #########
        #.......#
        #.1...2.#
        #.......#
        #########
      players: [{can_throw: true}]
    expect: [{happens: throw, within: 3s}, wins: 6s]
