format: 1
bot: behaviour-1-teams.yaml
tests:
  tells the team of what it finds:
    actions:
      find: {gives: gate}
    expect:
      - {memory: {found: gate, calls: 2}, at: 0s}
      - tells_team: {help: {where: gate, sizes: [2]}}
