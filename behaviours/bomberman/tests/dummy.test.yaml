# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
bot: ../dummy.yaml

tests:
  stands still, even beside a bomb:
    position:
      board: |
        #######
        #1...2#
        #.#####
        #######
      bombs: [{at: [2, 1], fuse: 1s}]
    expect:
      - dies: 1.1s
      - never_happens: bomb
      - {wins: 2s, seat: 2}

  reads no sense and takes no action:
    steps:
      - {at: 1s, send: sudden_death}
    expect:
      - never_runs: take_cover
      - never_runs: drop_bomb
