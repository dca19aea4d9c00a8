host: bomberman
tree:
  selector:
    - drop_bomb:
      when: bricks_in_blast > 0
    - chase
