host: bomberman
maps:
  loot:
    layers:
      - {from: items, weight: 10, radius: 8}
      - {from: dig_spots, radius: 12}
trees:
  dig:
    drop_bomb:
    when: bricks_in_blast > 0 and items_at_risk == 0 and bomb_is_safe
  strike:
    drop_bomb:
    when: (bomb_traps_enemy or enemy_in_blast) and bomb_is_safe
machine:
  states:
    gather:
      do:
        selector: [take_cover, dig, follow: loot, chase]
      transitions:
        - {when: enemy_distance <= 5, to: hunt}
    hunt:
      do:
        selector: [strike, take_cover, chase, dig]
      transitions:
        - {when: enemy_distance > 5, for: 1s, to: gather}
