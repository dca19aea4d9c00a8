# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Keeps several ways out, and expects its opponents' next bombs.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml]

params:
  caution: 10
  nerve: 8
  privacy: 6
  item_range: 12
  patience: 90
  head_start: 0
  showdown: 15
  comfort: {default: 4, min: 0, max: 12, description: Steps within which an opponent puts it on guard.}

maps:
  open_ground:
    layers:
      - {from: dead_ends, weight: -6}
      - {from: cover, weight: -1}
      - {from: enemies, weight: -8, radius: 6}
      - {from: way_inland, weight: 10 if endgame else 0}

machine:
  interrupts:
    # A bot that settles early is an easy target, so it keeps moving for as long as there is room.
    - {when: endgame and time_left < showdown, to: hold_the_middle}
  states:
    at_ease:
      do:
        selector: [survive, collect, {dig: , when: not endgame}, head_inland, dig_here]
      transitions:
        - {when: enemy_distance <= comfort, to: on_guard}
    on_guard:
      do:
        selector:
          - survive
          - trap
          - {dig_here: , when: stalled}
          - collect
          - follow: {map: open_ground, patient: false, caution: care, forecast: outlook}
      transitions:
        - {when: enemy_distance > comfort, for: 500ms, to: at_ease}
    hold_the_middle:
      do:
        selector:
          - lose_patience
          - trap
          - rush_inland
          - survive
          - {strike: , when: fed_up}
          - head_inland
          - dig_here
          - jostle
