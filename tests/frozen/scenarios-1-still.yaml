format: 1
tree: idle
