format: 1
trees:
  greet:
    args: {whom: you}
    memory: {times: 0}
    do:
      sequence:
        - set: {times: times + 1}
        - say: hello {whom} {times}
      reactive: true
