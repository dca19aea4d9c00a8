format: 1
host: bomberman
machine:
  states:
    hunt:
      do: chase
      transitions:
        - {on: failure, to: rest}
    rest: {do: idle}
