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

terms:
  # `caution` foresees a bomb that is laid, but not one that is kicked or thrown down a tunnel after it.
  cornered: not in_sudden_death and here(dead_ends) > 0 and shooter != none

queries:
  shooter: {from: opponents, where: (it.can_kick or it.can_throw) and steps_to(it) <= 10}
  roomiest:
    from: tiles_within(6)
    score:
      room: count(tiles_within(3, it))
      open: -5 * value_at(dead_ends, it)
      near: -steps_to(it) / 10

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
        - {when: enemy_distance <= comfort or cornered, to: on_guard}
    on_guard:
      do:
        selector:
          - survive
          - trap
          - {dig_here: , when: stalled}
          - name: get out of the tunnel
            when: cornered
            selector: [{go_to: {target: roomiest, forecast: outlook}, when: steps_to(roomiest) > 0}, wait: 100ms]
          - collect
          - follow: {map: open_ground, patient: false, caution: care, forecast: outlook}
      transitions:
        - {when: enemy_distance > comfort and not cornered, for: 500ms, to: at_ease}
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
