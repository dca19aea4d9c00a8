# yaml-language-server: $schema=../../schemas/ants.schema.json
name: spider
description: Creeps up on the nest, hunts the ants that it sees, and runs when it is hurt.
host: ants

params:
  nerve: {default: 0.4, min: 0, max: 1, description: It runs once its health is down to this.}
  meal_time: {default: 4s, min: 0, max: 20, description: How long it rests after a kill.}

memory:
  prey: {type: creature, description: The ant that it hunts.}

machine:
  interrupts:
    - {when: health <= nerve, to: retreat}
  states:
    prowl:
      do:
        - wander: {pace: 0.5}
          timeout: 3s
          result: success
        - go_to: {place: nest, pace: 0.5}
          timeout: 4s
      transitions:
        - {when: nearest_enemy != none, to: hunt, do: {set: {prey: nearest_enemy}}}
    hunt:
      do:
        parallel: [{pursue: prey}, {bite: prey}]
      transitions:
        - {on: success, to: feed}
        # It turns on whoever bites it.
        - on: bitten
          when: event.by != prey and distance(prey) > 2
          to: hunt
          do: {set: {prey: event.by}}
        - {after: 5s, to: prowl}
    feed:
      transitions:
        - {on: bitten, to: prowl}
        - {after: meal_time, to: prowl}
    retreat:
      do:
        selector:
          - flee: {threat: nest, until: distance(nest) + 8}
            when: nearest_enemy != none
          - wander: {pace: 0.2}
      transitions:
        - {when: health >= 0.9, to: prowl}
