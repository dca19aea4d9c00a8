format: 1
name: everything
description: Every key of format 1.
host: toy
use: [behaviour-1-library.yaml]
params:
  patience: {default: 2s, type: number, min: 0, max: 9, description: Seconds to wait.}
  way: {default: down, choices: [up, down]}
presets:
  hasty: {patience: 500ms}
memory:
  laps: 0
  heard: {type: place}
terms:
  eager: ramp(x, 0, 10) < 0.5
events: [lap]
maps:
  loot:
    combine: max
    layers:
      - {from: coins, weight: patience, radius: 2, falloff: exponential, spread: air, only: coins}
machine:
  initial: busy
  interrupts:
    - {on: noise, to: alert, do: {set: {heard: "event('noise', 'where')"}}}
  states:
    busy:
      history: deep
      enter: {say: enter busy}
      exit: {say: exit busy}
      states:
        first:
          do:
            - greet: {whom: world}
            - {face: way, repeat: 2, name: look twice}
            - parallel: [wait: patience, idle]
              until: any
            - {if: eager, then: {emit: lap}, else: fail}
            - wait_until: here(loot) > 0
          transitions:
            - {on: lap, to: second, do: {set: {laps: laps + 1}}}
        second:
          do:
            utility:
              - {random: [{say: drawn, weight: 2}], score: 2}
              - {log: "{laps} laps", score: 1}
            inertia: 0.5
          transitions:
            - {on: success, after: 1s, to: over}
        over: {final: success}
      transitions:
        - {on: success, to: done}
    alert:
      do:
        selector:
          - {check: a, result: invert, chance: 1, every: 1s, cooldown: 9s, when: not b}
          - {work: search, timeout: 1s, attempts: 2, while: heard != none}
        reactive: false
      transitions:
        - {when: not a, for: 1s, to: previous}
    done: {final: success}
