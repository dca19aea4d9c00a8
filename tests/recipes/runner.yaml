description: Runs round the corner, out of sight.
host: bomberman
tree:
  - go_to: tile(1, 5)
  - idle
