# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
description: The textbook bot dies in a chain reaction. No personality does.

tests:
  # The shorter way out, to the right, crosses a slow bomb's path just as a quick one sets it off.
  classic runs into a chain reaction:
    bot: ../classic.yaml
    position: &crossing
      board: |
        ###########
        #.....1.###
        #######..##
        #######...#
        #2#########
        ###########
      bombs:
        - {at: [6, 1], reach: 3}
        - {at: [7, 3], reach: 2}
        - {at: [9, 3], reach: 2, fuse: 0.5s}
    expect: {dies: 1s}

  aggressive takes the long way out: &foresees
    bot: ../aggressive.yaml
    position: *crossing
    seeds: 3
    expect: {survives: 3.5s}
  cautious takes the long way out: {<<: *foresees, bot: ../cautious.yaml}
  collector takes the long way out: {<<: *foresees, bot: ../collector.yaml}
  adaptive takes the long way out: {<<: *foresees, bot: ../adaptive.yaml}
  champion takes the long way out: {<<: *foresees, bot: ../champion.yaml}

  a beginner overlooks the chain too:
    bot: ../champion.yaml@beginner
    # Without its delays, so that only its forecast is at fault.
    params: {reaction: 0, hesitation: 0}
    position: *crossing
    expect: {dies: 1s}
