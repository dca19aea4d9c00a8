format: 1
host: bomberman
bot: scenarios-1-teams-bot.yaml
tests:
  calls for help once it has the token:
    teammates: {hold: {attack: 1}, write: {alarms: 3}}
    steps:
      - at: 0s
        expect: {never_runs: chase, never_tells_team: help, memory: {alarms: 3}}
      - at: 1s
        send: {help: {alarms: 7}}
        expect: {runs: answer}
      - at: 2s
        teammates: {hold: {attack: 0}}
        expect:
          - {running: chase, tells_team: {help: {alarms: 3}}}
          - never_tells_team: {help: {alarms: 4}}
