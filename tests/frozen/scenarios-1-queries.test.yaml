format: 1
bot: behaviour-1-queries.yaml
tests:
  goes for the weakest in reach, but for a short grudge:
    seeds: 2
    senses:
      foes:
        - ann: {health: 8, mood: angry, tile: [3, 0]}
        - bob: {health: 4, mood: calm, tile: [6, 0]}
        - cyd: {health: 1, tile: [20, 5]}
      steps_to: {ann: 3, bob: 6, cyd: 25}
    steps:
      - at: 0s
        expect: {chooses: {prey: [bob, ann], second: ann}, memory: {met: []}}
      - at: 1s
        send:
          - seen: {who: ann, others: [cyd]}
        expect: {chooses: {prey: ann}, memory: {met: [ann, cyd]}}
      - at: 3s
        expect: {chooses: {prey: bob}}
      - at: 4s
        senses:
          foes: [bob, ann: {health: 0}]
        expect: {chooses: {prey: ann}, holds: rival.health == 0}
      - at: 5s
        senses: {foes: []}
        expect: {chooses: {prey: none}}
