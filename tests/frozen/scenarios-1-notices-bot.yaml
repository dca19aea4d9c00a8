format: 1
machine:
  states:
    calm:
      do: idle
      transitions:
        - {on: life_lost, when: event.distance == 4 and event.who.name == 'giant' and event.killer == myself, to: glad}
    glad:
      do: idle
