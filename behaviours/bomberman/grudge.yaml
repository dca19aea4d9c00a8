# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Hunts whoever killed it last round, or last nearly did, and says so.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml, lib/endgame.yaml]

params:
  brawls: true
  wary: true
  exits: 1
  nerve: 4
  gives_way: false
  item_range: 5
  head_start: 5
memory:
  # `lasts: match` carries these two into the next round.
  rival: {type: player, lasts: match}
  killer: {type: player, lasts: match}
  avenging: false
terms:
  has_rival: rival != none and not rival.is_gone
  rival_name: rival.name
queries:
  # Whoever is as near as its rival. A bomb laid now would be wasted on them.
  bystander:
    from: opponents
    where: it != rival and steps_to(it) <= min(steps_to(rival), reach + 2)

machine:
  # The two regions run side by side: one keeps the score, and the other acts on it.
  regions:
    feelings:
      transitions:
        - on: round_started
          when: killer != none
          do: [set: {rival: killer, avenging: true, killer: none}, say: "I remember you, {rival_name}!"]
        # A bot that is killed decides once more, which is time enough to take a name.
        - on: killed
          when: event.killer in opponents
          do: [set: {killer: event.killer, rival: killer}, say: "Next round, {rival_name}..."]
        - on: near_miss
          when: event.who in opponents and event.who != rival and not (avenging and has_rival)
          do: [set: {rival: event.who, avenging: false}, say: "You'll pay for that, {rival_name}!"]
        - on: enemy_died
          when: event.who == rival
          do: [set: {rival: none}, say: Now we're even.]
    deeds:
      interrupts:
        - {when: endgame, to: last_stand}
      states:
        at_peace:
          do: {selector: [trap, survive, collect, dig, approach]}
          transitions:
            - {when: has_rival, to: hunt}
        hunt:
          do:
            selector:
              - {trap: , when: bomb_traps(rival)}
              - survive
              - {strike: , when: bystander == none and steps_to(rival) <= strike_range}
              - collect
              - chase: {target: rival, caution: care if bystander == none else 0, forecast: outlook}
              - {dig_here: , when: bystander == none}
              - shuffle
          transitions:
            - {when: not has_rival, to: at_peace}
        last_stand:
          do: fight_for_the_middle
