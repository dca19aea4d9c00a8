format: 1
host: bomberman
bot: scenarios-1-still.yaml
tests:
  loses a life when its safety ends, and wins with its ally:
    position:
      board: "#######\n#1.2.3#\n#######"
      players: [{team: 1, lives: 2, safe_for: 0.2s}, {team: 1, is_human: true}, {team: 2}]
      flames: [{at: [1, 1], owner: 3}]
      bombs: [{at: [4, 1], owner: 1, fuse: 1s}]
      rules: {friendly_fire: false, seats: {3: {reach: 2}}}
    duration: 2s
    expect: [wins, survives, {happens: life_lost}]
