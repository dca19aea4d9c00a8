# yaml-language-server: $schema=../../schemas/bomberman.schema.json
name: classic
description: The textbook bot. It digs towards its opponents, and overlooks chain reactions.
host: bomberman

params:
  attack_range: {default: 10, min: 1, max: 24, description: Steps at which it turns on an opponent.}
  item_range: {default: 5, min: 0, max: 12, description: Steps that it will walk for an item.}
  hesitation: {default: 0.05, min: 0, max: 1, description: The chance of dithering in any half second.}

terms:
  # `true` counts the steps through bricks.
  enemy_near: enemy_distance(true) <= attack_range
  # `naive` expects every bomb to run its whole fuse, so a chain reaction takes this bot by surprise.
  can_bomb: bomb_is_safe(0, naive)

maps:
  priorities:
    layers:
      - {from: items, weight: 10, radius: item_range}
      - {from: danger, weight: -50}

trees:
  hide:
    take_cover: {forecast: naive}
  hesitate:
    wait: 300ms
    chance: hesitation
    every: 500ms
  collect:
    when: item_distance <= item_range
    follow: {map: priorities, patient: false, forecast: naive}
  dig:
    when: bricks_in_blast > 0 and items_in_blast == 0 and can_bomb
    sequence: [drop_bomb, hide]
  strike:
    when: enemy_in_blast and can_bomb
    sequence: [drop_bomb, hide]
  # The route may lead through bricks: `approach` walks up to one, and `dig` clears it.
  approach:
    chase: {search: a_star, forecast: naive}

# Each state is a list of priorities. An earlier one takes over from a later one at any moment.
machine:
  states:
    exploring:
      do:
        selector: [hide, hesitate, collect, dig, approach]
      transitions:
        - {when: enemy_near, to: attacking}
    # With `dig` last, it bombs only where it can get no nearer.
    attacking:
      do:
        selector: [hide, hesitate, strike, collect, approach, dig]
      transitions:
        - {when: not enemy_near, to: exploring}
