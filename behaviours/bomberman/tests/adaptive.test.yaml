# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
bot: ../adaptive.yaml

# Each style is known by what only it does here: attack, fetch the item, or back away.
tests:
  attacks when it is strong:
    position: &strong
      board: |
        #################
        #..........1...2#
        #.#.#.#.#.#.#.#.#
        #...............#
        #################
      players: [{reach: 4, bombs: 3}]
      items: [{at: [4, 3], item: speed}]
    expect: [{happens: bomb, within: 2s}, wins: 10s]

  goes for the item instead when it is far ahead in the match:
    position:
      <<: *strong
      players: [{reach: 4, bombs: 3, wins: 3}]
    expect: [{happens: item, within: 4s}, {never_happens: bomb, within: 3s}]

  shows no mercy if told not to:
    params: {mercy: 0}
    position:
      <<: *strong
      players: [{reach: 4, bombs: 3, wins: 3}]
    expect: [{happens: bomb, within: 2s}, wins: 10s]

  backs away while it is weak:
    position:
      <<: *strong
      players: [{at: [13, 1]}]
      items: []
    duration: 4s
    expect: [eventually: enemy_distance > 4, never_happens: bomb]

  collects until it is strong, and then turns to attack:
    position:
      <<: *strong
      players: [{at: [4, 1], reach: 2}]
      items:
        - {at: [3, 1], item: reach}
        - {at: [2, 1], item: bomb}
        - {at: [1, 1], item: reach}
        - {at: [1, 2], item: bomb}
    expect:
      - {counters: {items: 4, bombs: 0}, at: 2s}
      - wins: 15s
