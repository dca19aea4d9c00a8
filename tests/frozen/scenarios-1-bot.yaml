format: 1
host: bomberman
params: {bold: true}
presets:
  meek: {bold: false}
memory: {alarms: 0}
machine:
  states:
    calm:
      transitions:
        - {when: bold and enemy_in_blast, to: hiding, do: drop_bomb}
        - {on: bomb_placed, when: "event('bomb_placed', 'distance') < 2", to: hiding}
    hiding:
      enter:
        set: {alarms: alarms + 1}
      do: take_cover
      transitions:
        - {on: success, to: calm}
