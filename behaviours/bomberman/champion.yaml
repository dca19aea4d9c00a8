# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Grows strong in safety, springs every sure trap, and owns the middle when the walls close.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml]

params:
  brawls: true
  nerve: 6
  privacy: 8
  wary: true
  exits: 1
  strike_range: 2
  patience: 90
  head_start: 10
  engage_range: {default: 8, min: 0, max: 20, description: Steps within which it leaves off digging to hunt.}
  ready_at: {default: 3, min: 1, max: 8, description: The reach that it wants before it hunts.}

terms:
  # Where players block, a hunter is too easily shut in, so it digs for as long as it can.
  wants_a_fight: bricks_left == 0 or not players_block and reach >= ready_at and enemy_distance <= engage_range

trees:
  # A bomb that only crowds an opponent seldom kills, and sometimes backfires. So it needs a reason.
  press:
    strike:
    when: fed_up or players_block and time_left > 15s

# In every state a sure trap comes first, even before running.
machine:
  interrupts:
    - {when: endgame, to: last_stand}
  states:
    develop:
      do:
        selector: [trap, survive, press, collect, dig, approach]
      transitions:
        - {when: wants_a_fight, to: hunt}
    hunt:
      do:
        selector: [trap, survive, press, collect, dig_here, approach]
      transitions:
        - {when: not wants_a_fight, for: 1s, to: develop}
    last_stand:
      do:
        selector:
          - lose_patience
          - trap
          - rush_inland
          - survive
          - press
          - head_inland
          - dig_here
          - jostle
