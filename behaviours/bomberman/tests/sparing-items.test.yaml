# yaml-language-server: $schema=../../../schemas/bomberman-test.schema.json
description: The textbook bot burns an item with a later bomb. No personality does.

tests:
  # The first bomb is about to uncover an item. A second, laid at once for the brick on the left, would burn it.
  classic burns the item that its first bomb uncovers:
    bot: ../classic.yaml
    params: {hesitation: 0}
    position: &quarry
      board: |
        #########
        #2+++1?.#
        #####.###
        #####...#
        #########
      players: [{bombs: 2}]
      bombs: [{at: [7, 1], fuse: 1.8s, owner: 1}]
      rules: {item_chance: 0}
    duration: 8s
    expect:
      - {happens: bomb, within: 300ms}
      - never_happens: item

  aggressive takes the item, then digs on: &spares
    bot: ../aggressive.yaml
    position: *quarry
    seeds: 3
    expect:
      - {never_happens: bomb, within: 1.8s}
      - {happens: item, within: 5s}
      - {happens: bomb, within: 8s}
  cautious takes the item, then digs on: {<<: *spares, bot: ../cautious.yaml}
  collector takes the item, then digs on: {<<: *spares, bot: ../collector.yaml}
  adaptive takes the item, then digs on: {<<: *spares, bot: ../adaptive.yaml}
  champion takes the item, then digs on: {<<: *spares, bot: ../champion.yaml}
