format: 1
host: bomberman
tests:
  hears that a life was lost just before the test began:
    bot: scenarios-1-notices-bot.yaml
    expect:
      - {state: glad, at: 0s}
    position:
      board: |
        #######
        #1...2#
        #######
      time: 10s
      players: [{}, {name: giant}]
      hidden:
        players:
          - {decided: 290, notices: [{name: life_lost, at: [5, 1], distance: 4, who: 2, killer: 1}]}
