format: 1
sudden_death: off
