format: 1
host: ants
bot: scenarios-1-still.yaml
tests:
  one ant of a crowd keeps its number and its pace:
    actor: 7
    others: [nobody]
    position:
      time: 20s
      food: 12
      ants:
        - {id: 3, at: [20, 10], facing: [0, 1], health: 1}
        - {id: 7, at: [30, 10], velocity: [2, 0], bites_in: 0.5s}
      spiders:
        - {id: 12, at: [50, 30]}
      bodies:
        - {id: 4, at: [31, 10]}
      scent_map: |
        ..19
        ....
    expect:
      - survives: 1s
      - {counters: {food: 12}, at: 1s}
