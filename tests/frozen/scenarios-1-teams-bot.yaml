host: bomberman
memory:
  alarms: {default: 0, shared: true}
events:
  help: {alarms: number}
tokens: {attack: 1}
tree:
  selector:
    - {drop_bomb: , disabled: true}
    - token: attack
      sequence:
        - {emit: help, with: {alarms: alarms}, to: team}
        - chase
    - sequence:
        - {wait_for: help, where: event.alarms == 7}
        - {succeed: , name: answer}
