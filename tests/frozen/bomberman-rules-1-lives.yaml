format: 1
lives: 2
safe_time: 1.5s
friendly_fire: false
seat_params: false
seats:
  2: {speed: 5, reach: 3, bombs: 2, can_kick: true, can_throw: true, lives: 4}
