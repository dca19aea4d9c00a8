# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Grows strong in safety, springs every sure trap, and owns the middle when the walls close.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml]

params:
  nerve: 6
  exits: 1
  engage_range: {default: 8, min: 0, max: 20, description: Steps within which it leaves off digging to hunt.}

machine:
  interrupts:
    - {when: endgame, to: last_stand}
  states:
    develop:
      do:
        selector: [trap, survive, strike, collect, dig, approach]
      transitions:
        - {when: bricks_left == 0 or enemy_distance <= engage_range, to: hunt}
    hunt:
      do:
        selector: [trap, survive, strike, collect, approach, dig_here, shuffle]
      transitions:
        - {when: bricks_left > 0 and enemy_distance > engage_range, for: 1s, to: develop}
    last_stand:
      do:
        selector: [trap, survive, strike, head_inland, dig_here, jostle]
