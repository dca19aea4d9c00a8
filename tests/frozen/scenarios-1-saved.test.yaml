format: 1
host: bomberman
tests:
  scenarios-1-moments-bot 2 at 1.5 s:
    bot: scenarios-1-moments-bot.yaml
    state: early
    seat: 2
    expect:
      - {state: early, at: 0s}
      - survives: 3s
      - {enters: late, after: 400ms, within: 600ms}
    others:
      - {bot: scenarios-1-moments-bot.yaml, state: early}
    position:
      board: |
        #######
        #1...2#
        #######
      time: 1.5s
      players:
        - {name: player 1, facing: down}
        - {name: player 2, facing: down}
      hidden: {seed: 3185027407, draws: 2, players: [{decided: 42}, {decided: 42}]}
    # The bots' timers, progress and random streams. Without it, those start afresh.
    saved: |
      eNrtU8ty4yAQ/Jc5s9FbkXXIj7hSLixGERUEKkBOXC7vt++A5JWTzWlvWxudUNM9M93ABVJoL8BfUPuw6I0dOa0yBq9SC2jXLQaD
      cYTD0YxHJI4maLLokEA9K8XAyxFJ+FAyEASmD+nuw9c8MnCeW4/iwBdCEHWvjlQVA+kOzptpQurac+WQgeVamBHafZbv8rypqiZn
      6TM15paPJLtcGYw4GnsOs2s+BQz8eaJBQM9hUhrzxNWMsd+V+HgiP8TbUx1rTPA08m6QGomqjcBY4wbRckAuPpA8vgdVn3ZVXYmi
      r4sjobSrhEVNlSFJkFt1ToRppVBBkySKe0yoNdo2hPYbunHCOLPWUr9ELzRI8BcMbqNE+RrfBdYIY6vFHoNZr5zFINfubfsbJAUc
      s7rGwztJM0e3a4n9M+HecqncUj8CvKeCB4ed0WJjJz+ewvg/scvoBuWxOV2eOx4BAypxcFJ3i5fNzOeAtpjXvNaMizJvMixz0acB
      dSqe100LX0d23+ZT6luf5QzWNnVRdnVdN1g12dZm08IfJf9u8FUKcUaPfPz6ycWdu5sd6dm/8E6LssjLonjc1d/v9Pud/ofv9PoL
      isdaYA==
