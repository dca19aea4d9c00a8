format: 1
host: hunt
params:
  limits: [20, 2]
memory:
  rival: {type: foe}
  met: {type: list, of: foe}
terms:
  pair: [prey, rival]
queries:
  prey:
    description: Whom to go for.
    from: foes
    as: foe
    where:
      - steps_to(foe) < limits[0]
      - foe.mood in [calm, angry]
    score:
      near: ramp(steps_to(foe), 12, 0) * 4
      weak: 10 - foe.health
      grudge: 5 if foe == rival and age(rival) < limits[1] else 0
  second:
    from: without(ranked(prey), prey)
    score: value_at(crowd, it) + here(mud)
maps:
  crowd:
    layers: [{from: foes, radius: 2}]
machine:
  states:
    hunt:
      do: {check: count(second) > 0 and none not in pair}
      transitions:
        - on: seen
          when: event.who not in met
          do: {set: {rival: event.who, met: "met + [event.who] + event.others"}}
