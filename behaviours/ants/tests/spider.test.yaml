# yaml-language-server: $schema=../../../schemas/ants-test.schema.json
# Spiders are seat 2. The bystander in seat 1 makes the ants stand still.
bot: bystander
host: ants
tests:
  hunts an ant that it sees, and then feeds:
    position:
      ants: [{at: [30, 20]}, {at: [2, 38]}]
      spiders: [{at: [35, 20]}]
    others: [spider]
    expect:
      - {seat: 2, enters: hunt, within: 200ms}
      - {seat: 2, state: feed, counters: {ants_lost: 1}, at: 3s}

  creeps up on the nest:
    position:
      ants: [{at: [2, 38]}]
      spiders: [{at: [20, 10]}]
    others: [spider]
    expect:
      - {seat: 2, runs: go_to, within: 4s}
      - {seat: 2, eventually: distance(nest) < 10, within: 7s}

  runs when it is hurt, and comes back when it has healed:
    position:
      ants: [{at: [16, 10]}]
      spiders: [{at: [18, 10], health: 3}]
      rules: {healing_time: 400ms}
    others: [spider]
    expect:
      - {seat: 2, runs: flee, never_enters: hunt, within: 2s}
      - {seat: 2, enters: prowl, after: 2s, within: 3s}
