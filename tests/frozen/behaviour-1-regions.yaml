format: 1
name: regions
host: toy
machine:
  initial: [run, aim]
  interrupts:
    - {when: a, to: hide}
    - {when: b, to: flee}
  states:
    duty:
      history: deep
      transitions:
        - {on: success, to: done}
      regions:
        legs:
          states:
            walk: {}
            run:
              transitions:
                - {on: [ping, noise], to: there}
            there: {final: success}
        arms:
          states:
            rest:
              transitions:
                - {on: ping, to: [walk, aim]}
            aim:
              transitions:
                - {on: ping, to: rest, disabled: true}
                - {when: x > 0, to: hit}
                - {when: x < 0, to: rest}
            hit: {final: success}
    flee:
      transitions:
        - {when: not b, to: back}
    hide:
      transitions:
        - {when: not a, to: back}
    done: {final: success}
