name: driver
description: The engine is too weak for the hill, so it swings from side to side to gather speed.

params:
  run_up: {default: -0.9, min: -1.2, max: -0.5}

machine:
  states:
    backing:
      description: Climbs the left slope, until it stalls or has enough of a run-up.
      do: push_left
      transitions:
        - {when: speed > 0 or position < run_up, to: charging}
    charging:
      description: Makes for the flag, until it rolls back.
      do: push_right
      transitions:
        - {when: speed < 0 and position > run_up, to: backing}
