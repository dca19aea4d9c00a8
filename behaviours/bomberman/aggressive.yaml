# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Goes for opponents at every chance, with traps, kicks and throws.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml]

# It takes only the items near its path, never gives way, and bombs with one way out.
# That way must stay open if a neighbour bombs too, or it would die in its own flames.
params:
  item_range: 4
  privacy: 0
  gives_way: false
  caution: 2
  brawls: true
  nerve: 2
  exits: 1
  kicker_gap: 0
  temper: {default: 8, min: 1, max: 60, description: Seconds of a fight after which it spends every spare bomb.}

trees:
  # Straight through the path of a blast, if it can be out again in time. A slow bot could not.
  charge:
    chase: {risk: dodge if reaction == 0 else avoid, forecast: outlook}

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
        selector:
          - trap
          - shoot
          - survive
          - strike
          - lob
          - name: rage
            when: in_state('furious') and bombs_left > 1 and may_bomb and bomb_is_safe(risk, outlook)
            bomb_and_run:
          - collect
          - charge
          - dig_here
          - shuffle
      transitions:
        - {when: enemy_distance > 5, for: 500ms, to: hunt}
      states:
        cool:
          transitions: [{after: temper, to: furious}]
        furious:
          # Only to force a result. While it is `fed_up`, the libraries expect no bomb from anyone.
          enter: {set: {fed_up: time_left < showdown}}
          exit: {set: {fed_up: false}}
          transitions: [{after: 6s, to: cool}]
