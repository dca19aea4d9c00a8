# yaml-language-server: $schema=../../../schemas/bomberman.schema.json
description: What to do once the walls close in, for a bot whose own plan needs room.
host: bomberman
use: [foraging.yaml, fighting.yaml]

terms:
  # Too much care, and it would still be waiting when the walls came.
  inland_care: 0 if enemy_distance > 6 else min(care, 3)

queries:
  middle: {from: last_tiles, score: "-steps_to(it, true)"}

trees:
  # By a route through the bricks. Where it cannot dig safely, it steps aside and tries from there.
  dig_inland:
    selector:
      - go_to: {target: middle, caution: inland_care, forecast: outlook}
        when: steps_to(middle) > 0
      - dig_here
      - bomb_and_run:
        when: steps_to(middle) == 999 and bricks_in_blast > 0 and bomb_is_safe(inland_care, outlook)
      - wander: {steps: 2, caution: inland_care, forecast: outlook}
        when: steps_to(middle) == 999 and bombs_left == myself.bombs and bricks_in_blast > 0
  fight_for_the_middle:
    selector:
      - lose_patience
      - trap
      - rush_inland
      - survive
      - {strike: , when: fed_up}
      - dig_inland
      - jostle
