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
    others: [scenarios-1-still.yaml, {bot: scenarios-1-bot.yaml, params: {bold: false}, memory: {alarms: 5}}]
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
    bot: scenarios-1-still.yaml
    position: {board: "####\n#12#\n####", flames: [{at: [2, 1]}]}
    expect: wins

  under way:
    bot: scenarios-1-still.yaml
    position:
      board: |
        #########
        #1..+...#
        #.#.#.#.#
        #.......#
        #########
      players:
        - {name: one, speed: 5, reach: 2, bombs: 2, can_kick: true, can_throw: true, facing: left, wins: 1}
        - {at: [7, 1]}
      bombs: [{at: [4, 3], fuse: 1s, reach: 2, owner: 1, sliding: right}]
      flames: [{at: [3, 2], left: 200ms, owner: 2}]
      items: [{at: [1, 2], item: speed}]
      spots: {refuge: [[1, 3]], objective: [[3, 1]]}
      rules: {chain_reactions: false}
      time: 30s
    others: [scenarios-1-still.yaml]
    expect: [{wins: 2s}, {counters: {kills: 1}}]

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
