# yaml-language-server: $schema=../../schemas/bomberman.schema.json
name: raider
description: Digs for items, and fights whoever comes close.
host: bomberman

# Numbers to tune. Change one and save: the bot picks it up mid-round.
params:
  engage_range: {default: 4, min: 1, max: 12, description: Tiles at which a fight starts.}
  greed: 10
presets:
  timid: {engage_range: 1}
memory:
  escapes: 0
terms:
  enemy_close: enemy_distance <= engage_range

# Where the bot wants to be. Each layer adds to the tiles within its radius.
maps:
  loot:
    layers:
      - {from: items, weight: greed, radius: 8}
      - {from: dig_spots, weight: 2, radius: 5}
      - {from: danger, weight: -50}

trees:
  bomb_and_run:
    when: bomb_is_safe(3)   # even if an opponent within 3 steps answers with a bomb
    sequence: [drop_bomb, take_cover: {caution: 3}]

machine:
  initial: explore
  # An interrupt is tested first, whatever the state.
  interrupts:
    - {when: in_danger, to: flee}
  states:
    # A selector does the first thing on its list that can be done.
    explore:
      do:
        selector:
          - follow: loot
          - bomb_and_run
          - chase
      transitions:
        - {when: enemy_close, to: fight}
    fight:
      do:
        selector:
          - if: enemy_in_blast
            then: bomb_and_run
          - chase: {keep_distance: 1}
            timeout: 3s
      transitions:
        # `for` keeps an opponent at the edge of the range from flipping the state to and fro.
        - {when: not enemy_close, for: 500ms, to: explore}
    flee:
      enter:
        set: {escapes: escapes + 1}
      do: {take_cover: {caution: 3}}
      transitions:
        - {when: not in_danger, to: back}
