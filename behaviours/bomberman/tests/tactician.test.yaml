# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
description: The tactician allows for where the other players could be next.
bot: ../tactician.yaml

tests:
  walks to the mouth of a dead end and seals it:
    position:
      board: |
        #########
        #.1...###
        #.#.#.###
        #......2#
        #########
      players: [{reach: 3}]
    seeds: 3
    expect: [wins: 5s, counters: {bombs: 1}]

  shuts an opponent in with its body, having no bomb:
    position:
      board: |
        ########
        #.1.####
        ###.####
        #..2...#
        ########
      bombs: [{at: [1, 3], fuse: 2s, reach: 6}]
      players: [{bombs: 0, speed: 8}, {speed: 1}]
      rules: {players_block: true}
    others: [classic]
    expect: {wins: 3s}

  lays no bomb where a body could close its only exit:
    position: &pocket
      board: |
        #########
        #+1.....#
        ####.##.#
        ####.2..#
        #########
      players: [{reach: 2, bombs: 2}, {bombs: 0}]
      rules: {players_block: true, fuse: 1s}
    expect: {never_happens: bomb, within: 200ms}
  lays it where players pass through each other:
    position: {<<: *pocket, rules: {fuse: 1s}}
    expect: {happens: bomb, within: 200ms}

  digs with an opponent two steps away:
    position: &watched
      board: |
        #########
        #...+...#
        #.#.#.#.#
        #..1+...#
        #.#.#.#.#
        #..2....#
        #########
      players: [{bombs: 2}, {bombs: 0}]
    expect: {happens: bomb, within: 500ms}
  but not if they could kick the bomb back:
    position: {<<: *watched, players: [{bombs: 2}, {bombs: 0, can_kick: true}]}
    expect: {never_happens: bomb, within: 500ms}

  digs only once it can walk away from its bomb:
    position:
      board: |
        #########
        #...1+#2#
        #.#######
        #########
      flames: [{at: [3, 1]}]
    expect: [{never_happens: bomb, within: 200ms}, {happens: bomb, within: 2s}]

  keeps trying the step when a body is in its only exit:
    position:
      board: |
        #######
        #.12..#
        ####.##
        #######
      bombs: [{at: [1, 1], fuse: 2s, reach: 4}]
      rules: {players_block: true}
    expect: {always: chosen.kind == push, within: 1s}

  kicks its way out:
    position: &shut_in
      board: |
        ###########
        #1......#2#
        ###########
      bombs: [{at: [2, 1], fuse: 2s, reach: 2, owner: 2}]
      players: [{can_kick: true}]
    expect: [{happens: kick, within: 2s}, survives: 3s]
  throws its way out:
    position: {<<: *shut_in, players: [{can_throw: true}]}
    expect: [{happens: throw, within: 2s}, survives: 3s]

  keeps attacking on an open board with no sudden death:
    position:
      board: |
        #########
        #1......#
        #.#.#.#.#
        #.......#
        #.#.#.#.#
        #......2#
        #########
      rules: {sudden_death: off, players_block: true}
      time: 100
    others: [cautious]
    expect: [{happens: bomb, after: 10s, within: 18s}, survives: 18s]

  seals no dead end with its ally in it:
    position:
      board: |
        ##########
        #...1.32##
        #.#.######
        #...######
        ##########
      players: [{team: 1, reach: 3}, {team: 2}, {team: 1}]
    expect: [{never_happens: bomb, within: 3s}]
  seals it with two opponents in it:
    position:
      board: |
        ##########
        #...1.32##
        #.#.######
        #...######
        ##########
      players: [{team: 1, reach: 3}, {team: 2}, {team: 2}]
    expect: {wins: 4s}

  lays no bomb beside an ally, who could walk into it on the same tick:
    position: &beside
      board: |
        ########
        #.21+#3#
        #.#.####
        #...####
        ########
      players: [{team: 1}, {team: 1}, {team: 2}]
    expect: {never_happens: bomb, within: 100ms}
  but does if its flames cannot hurt them:
    position: {<<: *beside, rules: {friendly_fire: false}}
    expect: {happens: bomb, within: 100ms}

  passes a near coin by for a richer one:
    position:
      board: |
        ###########
        #..1....#2#
        ###########
      items: [{at: [1, 1], item: coin, points: 1}, {at: [7, 1], item: coin, points: 5}]
    expect: [{holds: myself.points == 5, at: 1.2s}, {holds: myself.points == 6, at: 4s}]

  experienced gets clear of a bomb that is about to go off: &sudden
    position: &corner
      board: |
        #########
        #1....#2#
        #.#.#.###
        #.....###
        #########
      bombs: [{at: [2, 1], fuse: 0.3s}]
    expect: {survives: 2s}
  amateur is too slow for that: {<<: *sudden, bot: ../tactician.yaml@amateur, expect: {dies: 1s}}
  amateur gets clear with a second's warning: &warned
    bot: ../tactician.yaml@amateur
    position: {<<: *corner, bombs: [{at: [2, 1], fuse: 1s}]}
    expect: {survives: 2s}
  beginner is too slow for that: {<<: *warned, bot: ../tactician.yaml@beginner, expect: {dies: 1.5s}}
