# At 4 tiles a second, a move takes a quarter of a second.
format: 1
players_block: true
sudden_death: off
round_time: 80s
bombs: 1
reach: 3
items: {}
fuse: 1s
chain_reactions: false
flames_through_bricks: true
