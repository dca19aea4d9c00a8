format: 1
host: bomberman
bot: scenarios-1-still.yaml
tests:
  takes a coin, and gets its bomb back after the pause:
    position:
      board: "########\n#1..+.2#\n########"
      players: [{points: 3, bombs_back_in: [0.5s]}]
      items: [{at: [1, 1], item: coin, points: 5}, {at: [2, 1], item: coin}]
      bombs: [{at: [3, 1], owner: 2, fuse: 0.2s}]
      rules: {bomb_pause: 2s, bricks_vanish: true, item_chance: 0}
    duration: 0.65s
    expect:
      holds: myself.points == 8 and bombs_left == 1 and opponents[0].next_bomb_in > 1 and bricks_left == 0
        and items[0].points == 1
