# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Waits out of sight by a choke point, and springs on whoever comes through.
host: bomberman
use: [lib/foraging.yaml, lib/fighting.yaml, lib/endgame.yaml]

params:
  brawls: true
  wary: true
  exits: 1
  head_start: 5
  earshot: {default: 12, min: 3, max: 24, description: Steps at which an opponent sends it into hiding.}
  stakeout: {default: 8, min: 1, max: 60, description: Seconds that it waits in one place.}
memory:
  gate: {type: tile}
  hideout: {type: tile}
  victim: {type: player}
  last_seen: {type: tile}

queries:
  prey: {from: opponents, where: steps_to(it) <= earshot, score: -steps_to(it)}
  # A narrow place that it can reach before its prey does.
  best_gate:
    from: tiles_within(4)
    score:
      narrow: 4 * value_at(choke_points, it) + 2 * value_at(ambush, it) + 2 * value_at(cover, it)
      on_the_way: -steps_between(it, prey) - steps_to(it)
      near: -steps_to(it) / 2
  best_hideout:
    from: tiles_within(2, gate)
    where: not in_sight(it, gate) and not it.will_burn
    score: -steps_to(it) - 2 * value_at(dead_ends, it)
  intruder: {from: opponents, where: "steps_between(it, gate) <= 1 or steps_to(it) <= 2", score: -steps_to(it)}

machine:
  interrupts: [{when: endgame, to: last_stand}]
  states:
    prowl:
      do: {selector: [survive, collect, dig, approach]}
      transitions:
        - {when: prey != none and not in_danger, after: 500ms, to: hide}
    # It chooses once, on entering, so that it does not keep changing its mind on the way.
    hide:
      enter: {set: {gate: best_gate, hideout: best_hideout}}
      do: {selector: [survive, go_to: {target: hideout, caution: care, forecast: outlook}]}
      transitions:
        - {when: myself.tile == hideout, to: lurk}
        - {on: failure, to: prowl}
        - {after: 3s, to: prowl}
    lurk:
      enter: {say: {text: "...", seconds: stakeout}}
      exit: {say: ""}
      do: survive
      transitions:
        - {when: intruder != none, to: spring}
        - {when: myself.tile != hideout or state_time > stakeout, to: prowl}
    spring:
      enter: [set: {victim: intruder}, say: {text: Surprise!, seconds: 1s}]
      exit: {set: {last_seen: victim.tile}}
      do:
        selector: [trap, shoot, survive, lob, strike, chase: {target: victim, caution: risk, forecast: outlook}]
      transitions: [{after: 2.5s, to: search}]
    search:
      do: {selector: [survive, go_to: {target: last_seen, caution: care, forecast: outlook}]}
      transitions: [{when: myself.tile == last_seen or state_time > 2s, to: prowl}]
    last_stand:
      do: fight_for_the_middle
