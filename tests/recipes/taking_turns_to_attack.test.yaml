bot: mine.yaml
tests:
  one closes in, and after four seconds the other does:
    position:
      board: |
        ###########################################
        #1...................3...................2#
        ###########################################
      players: [{team: 1}, {team: 1}, {team: 2}]
    others: [mine.yaml]
    expect:
      - {runs: chase, within: 200ms}
      - {never_runs: chase, seat: 2, within: 3.9s}
      - {runs: chase, seat: 2, after: 4s, within: 4.5s}
      - {never_runs: chase, after: 4.2s, within: 7.5s}
  it keeps its distance while it waits:
    position:
      board: |
        ##################
        #1..........3.2..#
        ##################
      players: [{team: 1}, {team: 1}, {team: 2}]
    others: [mine.yaml]
    expect:
      - {holds: enemy_distance >= 4, seat: 2, at: 1.5s}
