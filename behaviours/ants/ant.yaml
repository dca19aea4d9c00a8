# yaml-language-server: $schema=../../schemas/ants.schema.json
name: ant
description: Brings food home, and defends the nest when the colony calls.
host: ants

params:
  fright: {default: 4, min: 0, max: 7, description: A worker runs from a spider this near.}
  territory: {default: 12, min: 0, max: 40, description: A spider this near the nest is an intruder.}
  leash: {default: 18, min: 0, max: 60, description: A spider this far from the nest has escaped.}

# Places, food and creatures can be remembered. Each starts as none.
memory:
  prize: {type: food, description: What it is fetching.}
  patch: {type: place, description: Where it last found a leaf that had more to give.}
  enemy: {type: creature, description: The spider that it fights or runs from.}
  trouble: {type: place, description: Where the last alarm said that the spider was.}

terms:
  intruder: from_nest(nearest_enemy) < territory
  can_fight: on_duty and load == 'nothing'

# Trails run both ways, so only the half that leads away from the nest counts.
maps:
  trails:
    layers:
      - {from: smell, only: outward}
      - {from: spider_seen, weight: -2, radius: 3}

machine:
  states:
    work:
      transitions:
        - {when: can_fight and intruder, to: attack, do: {set: {enemy: nearest_enemy}}}
        - when: distance(nearest_enemy) < fright
          to: run_away
        - on: alarm
          when: can_fight and from_nest(event.where) < territory
          to: rally
          do: {set: {trouble: event.where}}
      states:
        explore:
          do:
            selector:
              - name: return to the patch
                when: patch != none
                sequence:
                  - go_to: patch
                  - set: {patch: none}
              - follow: trails
                when: scent_here > 0.05
              - wander
          transitions:
            - {when: load != 'nothing', to: carry}
            - {when: nearest_body != none, to: fetch, do: {set: {prize: nearest_body}}}
            - {when: on_duty, to: guard}
            - {when: nearest_leaf != none, to: fetch, do: {set: {prize: nearest_leaf}}}
        fetch:
          do:
            - go_to: prize
            - pick_up: prize
          transitions:
            - {when: load != 'nothing', to: carry}
            - {when: gone(prize), to: explore, do: {set: {patch: none}}}
        carry:
          enter:
            when: not gone(prize)
            set: {patch: my_place}
          do:
            - parallel: [go_home, lay_scent]
              until: any
            - unload
          transitions:
            - {on: success, to: explore}
          exit:
            set: {prize: none}
        guard:
          do:
            patrol: {pace: 0.6}
          transitions:
            - {when: not on_duty, to: explore}

    # Join the ant that raised the alarm.
    rally:
      do:
        swarm_to: {place: trouble, within: 3}
      transitions:
        - {when: intruder, to: attack, do: {set: {enemy: nearest_enemy}}}
        - {on: success, to: explore}
        - {after: 6s, to: explore}

    attack:
      enter: {raise_alarm: enemy}
      do:
        parallel: [{pursue: enemy}, {bite: enemy}]
      transitions:
        # Exploring, it sees the body at once, and fetches it.
        - {when: gone(enemy), to: explore}
        - {when: "from_nest(enemy) > max(leash, territory)", to: explore}

    run_away:
      enter:
        - set: {enemy: nearest_enemy}
        - raise_alarm: enemy
          when: intruder
      do:
        flee: {threat: enemy, until: fright + 3}
      transitions:
        - {when: can_fight and intruder, to: attack}
        - {when: gone(enemy), to: explore}
        - {on: success, to: explore}
