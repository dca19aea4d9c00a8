host: bomberman
tree: wander
