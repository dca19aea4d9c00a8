description: Grazes, ambles about, and bolts from the dog.
host: meadow

params:
  nerve: {default: 110, min: 20, max: 400, description: Pixels at which the dog is too close.}
  pace: {default: 35, min: 5, max: 120, description: Pixels a second when it ambles.}
memory:
  frights: 0
terms:
  dog_close: dog_distance < nerve

machine:
  interrupts:
    - {when: dog_close, to: flee}
  states:
    roam:
      do: {amble: pace}
      transitions:
        - {on: success, to: graze}
        - {after: 6s, to: graze}
    graze:
      do: {wait: 1s + 4s * random()}
      transitions:
        - {on: success, to: roam}
    flee:
      enter:
        set: {frights: frights + 1}
      do: {bolt: pace * 4}
      transitions:
        - {when: not dog_close, for: 300ms, to: graze}
