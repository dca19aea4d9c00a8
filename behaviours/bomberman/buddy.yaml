# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Keeps near its ally, leaves them items, and goes for whoever threatens them.
extends: champion.yaml
use: [lib/endgame.yaml, lib/race.yaml]

params:
  kicker_gap: 2   # A bomb that is kicked back could hit its friend.
  leash: {default: 6, min: 2, max: 24, description: Steps that it lets its friend get away.}
memory:
  team_bombed_at: {default: -1, shared: true}
  called_to: {type: tile}
events:
  help: {where: tile}
terms:
  risk: (0 if fed_up else 2 if stands_firm else nerve) * foresight   # On the last few tiles, no bomb is quite safe.
  # It digs its way to a person. Another bot can look after itself until their tunnels meet.
  escorts: friend != none and (friend.is_human or steps_to(friend) < 999)
  # Neither ally sees the other's bomb of the same tick, so only the first may lay one.
  spares_allies: team_bombed_at != time and person_in_blast == none and shut_in == none and kicker_distance > 1
  huddled: stands_firm or endgame and steps_to(friend) == 0
queries:
  friend: {from: allies, score: {person: 1000 if it.is_human else 0, near: "-steps_to(it, true)"}}
  threat: {from: opponents, where: "steps_between(it, friend) <= 4", score: "-steps_between(it, friend)"}
  # Who would mind a bomb here. A bot needs a way out: unless they are huddled, one that no opponent can close.
  person_in_blast: {from: allies, where: it.is_human and bomb_reaches(it)}
  shut_in: {from: allies, where: "bomb_traps(it) if huddled else not bomb_is_safe_for(it, 3)"}
  # A person gets every item near them. Another bot gets those that it is nearer to.
  theirs:
    from: items
    where: steps_between(friend, it) < 7 and (friend.is_human or steps_between(friend, it) < steps_to(it))
  mine: {from: items, where: steps_to(it) <= item_range and it not in ranked(theirs), score: -steps_to(it)}

trees:
  lay:   # This and `collect` replace the champion's own, so every move that it inherits now minds an ally.
    sequence: [drop_bomb, set: {bombed_at: time, team_bombed_at: time}]
    when: not has_won and (spares_allies or not friendly_fire or friend == none)
  collect: {walk: mine, when: not in_sudden_death}
  walk:
    args: {to: {type: thing}, gap: 0}
    do:
      go_to: {target: to, within: gap, caution: care, forecast: outlook, spare_allies: true, avoid: ranked(theirs)}
      when: steps_to(to) > gap
  call_for_help:
    sequence: [{emit: help, with: {where: myself.tile}, to: team}, say: Help!]
    when: friend != none and enemy_distance <= 2 and steps_to(friend) > 4
    cooldown: 8s

machine:
  interrupts:
    - {on: [help, ally_called], to: answer, do: [set: {called_to: event.where}, say: On my way!]}
    - {when: endgame and not in_state('answer'), to: last_stand}
  states:
    escort:
      do:
        selector: [trap, survive, call_for_help, press, collect, {walk: {to: friend, gap: leash}, when: escorts},
                   dig, {approach: , when: not escorts}]
      transitions: [{when: steps_to(threat) <= 8, to: defend, do: {say: I've got your back!, cooldown: 15s}}]
    answer:
      do: {selector: [trap, survive, walk: {to: called_to, gap: 2}, dig_here]}
      transitions:
        - {on: [help, ally_called], to: answer, do: [set: {called_to: event.where}, say: On my way!]}
        - {when: steps_to(called_to) <= 2 or state_time > 6s, to: escort}
    defend:   # An opponent expects one bomb at a time, so two allies can catch one whom neither could alone.
      do: {selector: [sacrifice, trap, survive, strike, collect, walk: {to: threat, gap: 1}, dig_here]}
      transitions: [{when: threat == none, for: 1s, to: escort}]
    last_stand:   # The tactician fights better, but is too rough beside a person or on the last few tiles.
      do:
        selector: [{behaviour: tactician, while: time_left > 10s and not (escorts and friend.is_human)},
                   sacrifice, trap, rush_inland, race, survive, press, collect, dig_inland, jostle]
