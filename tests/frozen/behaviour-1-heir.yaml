format: 1
description: The keys and words that the file it extends leaves out.
extends: behaviour-1.yaml
params:
  patience: 1s
memory:
  loud: {type: boolean, default: no}
  word: {type: text, default: done}
  chart: {type: map, default: haze}
maps:
  haze:
    description: Coins, seen from afar.
    combine: sum
    layers:
      - {from: loot, radius: 1, falloff: linear, spread: walk}
      - {from: coins, radius: 1, falloff: none, spread: line}
trees:
  give_up:
    description: Fails, by way of a machine.
    do:
      machine:
        states:
          trying:
            description: It has nothing to try.
            history: shallow
            states: {lost: {final: failure}}
            transitions: [{on: failure, to: beaten}]
          beaten: {final: failure}
tree:
  - {behaviour: behaviour-1.yaml, with: {way: up}, timeout: 500ms, result: success}
  - {parallel: [succeed, wait: patience], until: all}
  - selector: [give_up, {say: beaten, result: failure}, {check: not loud and best(chart) == 0}]
  - say: "{word} after {patience}"
