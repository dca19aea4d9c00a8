# The rules that apply when none are given. Your own file needs only the keys that differ.
format: 1

# How players start
speed: 4                      # tiles a second
reach: 1                      # tiles of flame each way
bombs: 1                      # out at once
can_kick: false
can_throw: false
lives: 1
safe_time: 2s                 # after losing a life
seats: {}                     # such as {1: {lives: 3, reach: 2}}
seat_params: true             # a bot's own `seat_lives` and the like count

# Between players
players_block: false
friendly_fire: true

# Bombs
fuse: 2.5s
flame_time: 0.5s
bomb_pause: 0s                # from a blast until that bomb can be laid again
chain_reactions: true
flames_through_bricks: false
bricks_vanish: false          # at once, instead of crumbling
slide_speed: 10               # tiles a second, when kicked
throw_distance: 3             # tiles
throw_time: 0.4s

# Items: which exist, and how common each is
items: {speed: 4, reach: 6, bomb: 6, kick: 2, throw: 2, gift: 1}
item_chance: 0.3              # under a plain or linked brick
coin_points: 1                # there are coins once `items` or the level has some
speed_step: 0.5
max_speed: 8
max_reach: 8
max_bombs: 8
scatter_items: true

# The late round
round_time: 180s
item_rain: 90s                # or off
item_rain_every: 5s
sudden_death: 120s            # or off
