bot: sheep.yaml
tests:
  flees while the dog is close:
    senses: {dog_distance: 50}
    steps:
      - at: 0s
        expect: {state: flee}
      - at: 1s
        senses: {dog_distance: 500}
      - at: 2s
        expect: {state: graze, memory: {frights: 1}}
