format: 1
name: Frozen at random
random: {width: 13, height: 11, bricks: 0.5}
