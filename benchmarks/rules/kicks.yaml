# At 4 tiles a second, a move takes a quarter of a second.
format: 1
players_block: true
sudden_death: off
fuse: 2.25s
can_kick: true
