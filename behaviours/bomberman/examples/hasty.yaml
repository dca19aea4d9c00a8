description: Digs through bricks, and has a bug on purpose, for you to find with the debugger.
host: bomberman

maps:
  bricks_to_break:
    layers:
      - {from: dig_spots, weight: 1, radius: 8}

machine:
  states:
    dig:
      do:
        selector:
          - drop_bomb:
            when: bricks_in_blast > 0 and bomb_is_safe
          - follow: bricks_to_break
      transitions:
        - {on: bomb_placed, when: "event('bomb_placed', 'mine')", to: hide}
    hide:
      do: take_cover
      transitions:
        - {when: not in_danger, to: dig}
