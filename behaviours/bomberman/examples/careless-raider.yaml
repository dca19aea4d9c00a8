name: raider
description: Plans as if nobody else had bombs. The manual finds and mends that fault.
extends: raider

trees:
  bomb_and_run:
    when: bomb_is_safe
    sequence: [drop_bomb, take_cover]

machine:
  initial: explore
  interrupts:
    - {when: in_danger, to: flee}
  states:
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
        - {when: not enemy_close, for: 500ms, to: explore}
    flee:
      enter:
        set: {escapes: escapes + 1}
      do: take_cover
      transitions:
        - {when: not in_danger, to: back}
