format: 1
host: bomberman
tests:
  goes on when its chase is ended:
    bot: scenarios-1-chaser.yaml
    steps:
      - at: 1s
        expect: {state: hunt, running: chase}
      - at: 2s
        finish: {chase: failure}
      - at: 3s
        expect: {state: rest}
