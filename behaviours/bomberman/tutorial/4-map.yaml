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
tree:
  selector: [take_cover, dig, follow: loot, chase]
