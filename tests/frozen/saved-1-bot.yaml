# The behaviour of saved-1.json: it has every kind of progress at once.
format: 1
params: {pace: 1, caution: 2}
presets: {wary: {caution: 5}}
memory:
  alarms: {default: 0, shared: true}
  goal: {type: place}
tokens: {attack: 1}
trees:
  tally:
    memory: {times: 0}
    do: [{set: {times: times + 1}}, {say: "tally {times}"}]
tree:
  parallel:
    - [{set: {alarms: alarms + 1}}, {find: , into: goal}]
    - {wait: 4s, token: attack, finally: {say: done}, timeout: 10s}
    - {tally: , cooldown: 3s, attempts: 2, result: success}
    - {sequence: [{say: lap}, tally, {wait: 2s}], repeat: 2, chance: 1, every: 9s, cooldown: 1s}
    - {for_each: places, as: place, do: [{say: "at {place}"}, {wait: 1s}]}
    - {parallel: [fail, {wait: 3s}, succeed], until: 2}
    - {random: [{wait: 3s}, fail, fail], attempts: forever}
    - {behaviour: saved-1-inner.yaml, with: {pause: pace * 3}}
    - machine:
        states:
          calm:
            history: shallow
            states:
              stand: {transitions: [{after: 500ms, to: sit}]}
              sit: {enter: {say: sits}}
            transitions: [{on: ping, to: search}]
          search:
            enter: {say: searches}
            do: {work: search}
            transitions:
              - {on: noise, do: {set: {goal: event.where}}}
              - {when: a, for: 2s, to: back}
              - {after: 60s, to: calm}
