format: 1
name: Random
description: A new symmetric board from each seed.
random: {width: 15, height: 13, bricks: 0.7}
