description: Digs for items, and bombs whoever is in reach.
host: bomberman

# Params are for tuning. Change one and save while the bot plays.
params:
  greed: {default: 10, min: 0, max: 30, description: How much more an item is worth than a brick.}

# A map scores every tile, and `follow` walks uphill.
maps:
  goals:
    layers:
      - {from: items, weight: greed, radius: 8}
      - {from: dig_spots, weight: 1, radius: 8}

# A selector tries its children in order on every decision, so the first is the most urgent.
tree:
  selector:
    - take_cover
    - drop_bomb:
      when: (enemy_in_blast or bricks_in_blast > 0) and bomb_is_safe
    - follow: goals
    - chase
