# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Goes for opponents at every chance, with traps, kicks and throws.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml]

# It takes only the items near its path, never gives way, and bombs with one way out.
params:
  item_range: 4
  privacy: 0
  gives_way: false
  caution: 1
  brawls: true
  nerve: 1
  exits: 1
  kicker_gap: 0
  temper: {default: 8, min: 1, max: 60, description: Seconds of a fight after which it throws care away.}

trees:
  # Straight through the path of a blast, if it can be out again in time.
  charge:
    chase: {risk: dodge, forecast: outlook}

machine:
  states:
    hunt:
      do:
        # The route may lead through bricks: `charge` walks up to one, and `dig_here` clears it.
        selector: [trap, survive, collect, charge, dig_here]
      transitions:
        - {when: enemy_distance <= 5, to: brawl}
    brawl:
      do:
        selector: [trap, shoot, survive, strike, lob, collect, charge, dig_here, shuffle]
      transitions:
        - {when: enemy_distance > 5, for: 500ms, to: hunt}
      # While it is `fed_up`, the libraries expect no bomb from anyone.
      states:
        cool:
          transitions: [{after: temper, to: furious}]
        furious:
          enter: {set: {fed_up: true}}
          exit: {set: {fed_up: false}}
          transitions: [{after: 6s, to: cool}]
