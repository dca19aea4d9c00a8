format: 1
memory:
  naps: 0
machine:
  states:
    early:
      do: idle
      transitions:
        - {after: 2s, to: late}
    late:
      enter:
        set: {naps: naps + 1}
      do: idle
