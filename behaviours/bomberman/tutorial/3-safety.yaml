host: bomberman
trees:
  dig:
    drop_bomb:
    when: bricks_in_blast > 0 and bomb_is_safe
tree:
  selector: [take_cover, dig, chase]
