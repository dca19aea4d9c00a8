format: 1
host: ants
bot: scenarios-1-still.yaml

tests:
  every key of a position:
    position:
      size: [50, 30]
      nest: {at: [12, 15], radius: 2.5}
      rocks: [{at: [30, 12], radius: 4}]
      goal: 20
      ants: [{at: [20, 20], carrying: leaf, defending: true}]
      spiders: [{at: [45, 25], health: 2}]
      leaves: [{at: [20, 5], pieces: 3}]
      scent: [{at: [20, 20]}]
      rules: {sight: 9}
    others: [scenarios-1-still.yaml, scenarios-1-still.yaml]
    duration: 1s
    expect:
      - survives
      - always: load == leaf and on_duty
