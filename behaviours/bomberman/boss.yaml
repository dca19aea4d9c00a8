# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Three lives and three phases, with a warning before its big attack.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml, lib/endgame.yaml]

params:
  # The game reads these three: they are how this seat starts.
  seat_lives: 3
  seat_bombs: 3
  seat_reach: 2
  brawls: true
  exits: 1
  nerve: 8
  head_start: 10
  tell: {default: 1, min: 0, max: 3, description: Seconds that it stands still before a barrage.}
  breather: {default: 3, min: 0, max: 6, description: Seconds that an angry boss rests after a barrage.}

queries:
  own_bomb: {from: bombs, where: it.owner == myself}

trees:
  # Too proud to run from anybody else's bomb.
  mind_own_bombs: {survive: , when: own_bomb != none}
  close_in: {selector: [collect, chase: {forecast: outlook}, dig_here]}
  # One on one, it takes its opponent seriously, and the more so the better it is.
  swat: {strike: , when: enemies_left == 1, chance: foresight * foresight, every: 4s, cooldown: 4s}
  # It stands and shouts, so that a player can get clear. Then it lays a bomb at every step.
  barrage:
    when: enemy_distance <= 4 and own_bomb == none and not in_danger
    sequence:
      - say: {text: Here it comes!, seconds: tell}
      - wait: tell
      - repeat: bombs_left
        result: success
        sequence:
          - {lay: , when: "bomb_is_safe(care, outlook)"}
          - wander: {risk: dodge, caution: care, forecast: outlook}
      - {run: , result: success}

machine:
  interrupts:
    - {when: myself.lives == 1, to: desperate}
    - {when: myself.lives == 2, to: angry}
  states:
    proud:
      enter: {say: {text: Three lives. Try to take one!, seconds: 3s}}
      do:
        selector: [{fight_for_the_middle: , when: endgame}, mind_own_bombs, swat, close_in]
    angry:
      enter: {say: Now I'm angry!}
      do:
        selector:
          - {fight_for_the_middle: , when: endgame}
          # The rest is its weak spot.
          - sequence: [barrage, say: {text: Huff... puff..., seconds: breather}, wait: breather]
            when: state_time > 2s
            cooldown: 5s
          - mind_own_bombs
          - close_in
    desperate:
      enter: {say: My last life. No mercy!}
      do:
        selector:
          - {fight_for_the_middle: , when: endgame}
          - {barrage: , when: foresight > 0 and state_time > 2s and enemy_distance > 2, cooldown: 8s}
          - trap
          - survive
          - close_in
