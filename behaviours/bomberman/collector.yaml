# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Gathers items, takes care not to burn them, and avoids contact.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml]

params:
  item_range: 20
  privacy: 3
  head_start: 0
  showdown: 15
  personal_space: {default: 3, min: 0, max: 8, description: Steps that it keeps from opponents.}

machine:
  interrupts:
    - {when: endgame, to: cornered}
  states:
    gather:
      do:
        selector:
          - survive
          - collect
          - retreat: {distance: personal_space, caution: care, forecast: outlook}
          - dig
    # The walls leave no room to avoid anyone, so it springs a trap if one offers.
    cornered:
      do:
        selector:
          - lose_patience
          - {trap: , when: time_left < showdown}
          - rush_inland
          - survive
          - {strike: , when: fed_up}
          - collect
          - head_inland
          - dig_here
          - jostle
