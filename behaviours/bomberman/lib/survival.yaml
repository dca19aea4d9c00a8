# yaml-language-server: $schema=../../../schemas/bomberman.schema.json
description: Staying alive, among bombs, opponents and closing walls.
host: bomberman
use: [skill.yaml]

params:
  caution: {default: 8, min: 0, max: 10, description: From how many steps off it expects opponents to bomb.}
  gives_way: {default: true, description: It leaves a tile where it could be trapped.}
  patience: {default: 15, min: 2, max: 120, description: Seconds without a bomb before it takes a risk.}
  head_start: {default: 20, min: 0, max: 60, description: Seconds before sudden death that it heads inland.}

memory:
  bombed_at: -1
  fed_up: false

terms:
  # Its own bomb comes as no surprise.
  delay: 0 if reaction == 0 or time - bombed_at < 1s or in_own_blast else reaction
  # On the last few tiles, and wherever players block, ground that is given up is not won back.
  stands_firm: players_block and endgame or time_left < 12s
  most_care: 0 if fed_up or time_left < 4.5s else 1 if stands_firm else 3 if players_block else caution
  care: min(caution, most_care) * foresight
  # Two careful bots can wait for ever for each other to move, even while the walls close on both.
  stalled: time - bombed_at > patience or time - bombed_at > 3s and walled_out
  walled_out: endgame and here(way_inland) == 0
  endgame: time_to_walls <= head_start * foresight
  boxed_in: in_danger and escape_routes == 0

maps:
  way_inland:
    layers:
      - {from: last_ground, radius: 24}
  inland:
    layers:
      - {from: way_inland, weight: 10}
      # Where bricks cut it off, this leads up to them.
      - {from: last_ground, radius: 24, spread: air}

trees:
  run:
    take_cover: {caution: care, forecast: outlook}
  lay: [drop_bomb, set: {bombed_at: time}]
  bomb_and_run: [lay, run]

  # The first child of every personality's selector. It fails when there is nothing to fear.
  survive:
    selector:
      - name: break out
        when: (can_kick or can_throw) and boxed_in
        selector: [kick, throw]
      - name: notice, then run
        when: in_danger(outlook)
        sequence: [wait: delay, run]
      - name: dither
        wait: 400ms
        when: hesitation > 0
        chance: hesitation
        every: 500ms
      - {make_room: care, when: gives_way}

  # Where players block, the last tile goes to whoever is first, so it crosses danger to get there.
  rush_inland:
    when: players_block and foresight > 0.5 and time_left < 12s
    follow: {map: inland, patient: false, risk: dodge, caution: care}
  head_inland:
    follow: {map: inland, patient: false, caution: care, forecast: outlook}
