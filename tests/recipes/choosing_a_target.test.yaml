bot: mine.yaml
tests:
  goes for the nearest:
    position:
      board: &corridor |
        ################
        #2....1.......3#
        ################
        #..............#
        ################
    expect:
      - {holds: target.tile.x == 1 and myself.tile.x < 6, at: 600ms}
  prefers one with no bomb, and stays with them once they have it back:
    position: &briefly_unarmed
      board: *corridor
      players: [{speed: 1}]
      bombs: [{at: [7, 3], owner: 3, fuse: 700ms}]
    expect:
      - {always: target.tile.x == 14, within: 2s}
      - {holds: myself.tile.x > 6, at: 2s}
  with no loyalty it turns back to the nearest:
    position: *briefly_unarmed
    params: {loyalty: 0}
    expect:
      - {holds: target.tile.x == 1 and myself.tile.x < 6, at: 4s}
