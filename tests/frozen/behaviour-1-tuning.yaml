format: 1
params:
  pause: {default: 1, min: 0, max: 2, tune: false}
tree: {wait: pause}
