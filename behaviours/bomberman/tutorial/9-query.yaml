host: bomberman
params:
  hunt_range: {default: 5, min: 1, max: 20}
  care: {default: 3, min: 0, max: 10}
maps:
  loot:
    layers:
      - {from: items, weight: 10, radius: 8}
      - {from: dig_spots, radius: 12}
  middle:
    layers:
      - {from: last_ground, radius: 24}
queries:
  prize:
    from: items
    where:
      - steps_to(it) <= 12
    score:
      near: -steps_to(it)
      useful: 5 if it.kind == 'bomb' or it.kind == 'reach' else 0
trees:
  dig:
    drop_bomb:
    when: bricks_in_blast > 0 and items_at_risk == 0 and bomb_is_safe(care)
  strike:
    drop_bomb:
    when: (bomb_traps_enemy or enemy_in_blast) and bomb_is_safe(care)
machine:
  interrupts:
    - {when: time_to_walls < 10s, to: hold}
  states:
    gather:
      do:
        selector: [take_cover: care, go_to: prize, dig, follow: loot, chase]
      transitions:
        - {when: enemy_distance <= hunt_range, to: hunt}
    hunt:
      do:
        selector: [strike, take_cover: care, chase, dig]
      transitions:
        - {when: enemy_distance > hunt_range, for: 1s, to: gather}
    hold:
      do:
        selector: [strike, take_cover: care, follow: middle, dig]
