# yaml-language-server: $schema=../../../schemas/bomberman.schema.json
description: Digging for items and picking them up, without burning them.
host: bomberman
use: [survival.yaml]

params:
  item_range: {default: 8, min: 0, max: 24, description: Steps that it will walk for an item.}
  privacy: {default: 6, min: 0, max: 10, description: With an opponent this near it digs only with two ways out.}
  wary: {default: false, description: It would rather wait than dig with an opponent or a blast at its back.}

terms:
  dig_care: care if not stalled else min(care, 1) if wary else 0
  # It would have to wait for that blast beside its own bomb, and another may be laid meanwhile.
  hemmed_in: wary and not in_sudden_death and enemy_distance <= 10 and here(blasts_nearby) > 0
  # Where players block, waiting for an opponent to leave takes all round.
  elbow_room: min(privacy, 2) if players_block else privacy

maps:
  loot:
    layers:
      - {from: items, weight: 10, radius: item_range}
  quarry:
    layers:
      - {from: dig_spots, radius: 12}
  blasts_nearby:
    layers:
      - {from: danger, radius: 2}

trees:
  collect:
    when: item_distance <= item_range
    follow: {map: loot, patient: false, caution: care, forecast: outlook}

  # `items_at_risk` also counts what an earlier bomb is about to uncover.
  dig_here:
    when: >
      bricks_in_blast > 0 and items_at_risk == 0 and not hemmed_in and bomb_is_safe(dig_care, outlook)
      and (stalled or enemy_distance > elbow_room or escape_routes_after_bomb(care) > 1)
    bomb_and_run:
  dig:
    selector:
      - dig_here
      - when: bricks_left > 0
        follow: {map: quarry, patient: false, caution: care, forecast: outlook}
