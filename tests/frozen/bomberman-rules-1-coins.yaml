format: 1
fuse: 1s
bomb_pause: 500ms
bricks_vanish: true
items: {coin: 3, reach: 1}
item_chance: 0.8
coin_points: 2
round_time: 12s
