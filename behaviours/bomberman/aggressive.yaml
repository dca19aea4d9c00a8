# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Goes for opponents at every chance, with traps, kicks and throws.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml]

# It takes only the items near its path, never gives way, and bombs with one way out.
params:
  item_range: 4
  privacy: 0
  gives_way: false
  caution: 3
  brawls: true
  nerve: 1
  exits: 1
  kicker_gap: 0

machine:
  states:
    hunt:
      do:
        # The route may lead through bricks: `approach` walks up to one, and `dig_here` clears it.
        selector: [trap, survive, collect, approach, dig_here]
      transitions:
        - {when: enemy_distance <= 5, to: brawl}
    brawl:
      do:
        selector: [trap, shoot, survive, strike, lob, collect, approach, dig_here, shuffle]
      transitions:
        - {when: enemy_distance > 5, for: 500ms, to: hunt}
