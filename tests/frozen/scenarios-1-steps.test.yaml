format: 1
host: bomberman
bot: scenarios-1-still.yaml
tests:
  finishes the step that it had set off on:
    position:
      board: "######\n#1..2#\n######"
      players: [{offset: [0.2, 0]}]
      time: 1s
      hidden:
        players: [{decided: 28, going: right, sets_off: 28, tried: [[1, 1], right]}]
    duration: 0.5s
    expect: {holds: myself.tile.x == 2}
