# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Keeps several ways out, and expects its opponents' next bombs.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml]

params:
  caution: 10
  nerve: 8
  privacy: 6
  item_range: 8
  head_start: 30
  comfort: {default: 5, min: 0, max: 12, description: Steps within which an opponent puts it on guard.}

maps:
  open_ground:
    layers:
      - {from: dead_ends, weight: -3}
      - {from: cover, weight: -1}
      - {from: enemies, weight: -8, radius: 6}

machine:
  interrupts:
    - {when: endgame, to: hold_the_middle}
  states:
    at_ease:
      do:
        selector: [survive, collect, dig, head_inland]
      transitions:
        - {when: enemy_distance <= comfort, to: on_guard}
    on_guard:
      do:
        selector:
          - survive
          - trap
          - {dig: , when: stalled}
          - collect
          - follow: {map: open_ground, patient: false, caution: care, forecast: outlook}
      transitions:
        - {when: enemy_distance > comfort, for: 500ms, to: at_ease}
    hold_the_middle:
      do:
        selector:
          - trap
          - rush_inland
          - survive
          - {strike: , when: fed_up}
          - head_inland
          - dig_here
          - jostle
          - lose_patience
