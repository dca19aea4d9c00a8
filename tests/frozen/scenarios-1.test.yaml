format: 1
description: Every key of format 1.
host: bomberman
bot: scenarios-1-bot.yaml

tests:
  on a board:
    description: The bot bombs its neighbour and hides round the corner.
    position:
      board: |
        #######
        #.12#3#
        #.#####
        #######
    others: [dummy, {bot: scenarios-1-bot.yaml, params: {bold: false}, memory: {alarms: 5}}]
    duration: 5s
    seeds: 2
    expect:
      - survives
      - {dies: 4s, seat: 2}
      - {happens: bomb, within: 500ms}
      - never_happens: kick
      - counters: {kills: 1, bombs: {at_least: 1, at_most: 2}}
      - {state: calm, memory: {alarms: 5}, seat: 3}

  a win:
    bot: dummy
    position: {board: "####\n#12#\n####", flames: [{at: [2, 1]}]}
    expect: wins

  with a script:
    bot: scenarios-1-bot.yaml@meek
    memory: {alarms: 1}
    senses: {enemy_in_blast: true}
    actions: {take_cover: {takes: 1s, result: success}}
    tick: 50ms
    steps:
      - at: 1s
        send: [round_started, bomb_placed: {mine: false}]
        expect: {enters: hiding, running: take_cover, memory: {alarms: 2}}
      - at: 3s
        senses: {enemy_in_blast: false}
        actions: {take_cover: failure}
    expect:
      - {never_enters: hiding, after: 1.5s}
      - {runs: take_cover, never_runs: drop_bomb}
      - {eventually: alarms == 2, always: alarms > 0}
      - {holds: in_state('calm'), at: 2s}
