# Teams, loops, and the modifiers that clean up, resume and keep a value.
format: 1
memory:
  calls: {default: 0, shared: true}
  found: {type: place, lasts: match}
  rounds: {default: 0, lasts: round}
events:
  help:
    where: place
    sizes: {type: list, of: number}
    side: {choices: [left, right]}
  retreat:
tokens:
  attack: 1
tree:
  selector:
    - {say: never, disabled: true}
    - token: attack
      finally: {say: done}
      resume: true
      sequence:
        - {find: , into: found, attempts: forever}
        - for_each: [1, 2]
          as: size
          until: all
          do:
            - set: {calls: calls + 1}
            - {emit: help, with: {where: found, sizes: [size], side: right}, to: team}
        - {emit: retreat, to: self}
        - wait: 1s
    - parallel:
        - fail
        - {wait_for: help, where: 2 in event.sizes and event.side == right}
        - say: "heard {calls} in round {rounds}"
      until: 2
