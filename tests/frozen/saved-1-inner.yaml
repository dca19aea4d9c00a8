format: 1
params: {pause: 1}
memory: {runs: 0}
tree: [{set: {runs: runs + 1}}, {wait: pause}, {say: "inner {runs} after {pause}"}]
