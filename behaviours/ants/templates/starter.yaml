description: An ant that fetches leaves, and runs from spiders. It never defends the nest.
host: ants

# Params are for tuning. Change one and save while the ants play.
params:
  fright: {default: 4, min: 0, max: 7, description: It runs from a spider this near.}

# A selector tries its children in order on every decision, so the first is the most urgent.
tree:
  selector:
    - flee: nearest_enemy
      when: distance(nearest_enemy) < fright
    - when: load != 'nothing'
      sequence: [go_home, unload]
    - while: nearest_leaf != none
      sequence: [{go_to: nearest_leaf}, {pick_up: nearest_leaf}]
    - wander
