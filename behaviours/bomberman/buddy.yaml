# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Keeps near its ally, leaves them items, and goes for whoever threatens them.
extends: champion.yaml
use: [lib/race.yaml]

params:
  head_start: 15
  leash: {default: 6, min: 2, max: 24, description: Steps that it lets its friend get away.}
memory:
  team_bombed_at: {default: -1, shared: true}
  called_to: {type: tile}
events:
  help: {where: tile}
terms:
  most_care: 3 if stands_firm or players_block else caution   # It never drops its guard.
queries:
  friend: {from: allies, score: {person: 1000 if it.is_human else 0, near: "-steps_to(it, true)"}}
  threat: {from: opponents, where: "steps_between(it, friend) <= 4", score: "-steps_between(it, friend)"}
  # An ally whom a bomb here could trap or burn. In the race, a wall may crush the bomb before it goes off.
  endangered:
    from: allies
    where: friendly_fire and bomb_reaches(it) and (it.is_human or enemy_distance < 6 and not endgame)
      or (time_until_crushed(myself) > 2.5s and time_to_live(it, true) < min(3s, time_to_live(it)) if racing
      else not bomb_is_safe_for(it, min(care, 3)))
  # A person gets every item near them. Another bot gets those that it is nearer to.
  theirs:
    from: items
    where: steps_between(friend, it) < 7 and (friend.is_human or steps_between(friend, it) < steps_to(it))
  mine: {from: items, where: steps_to(it) <= item_range and it not in ranked(theirs), score: -steps_to(it)}

trees:
  # These two replace the champion's own, so every move that it inherits now minds an ally.
  lay:
    sequence: [drop_bomb, set: {bombed_at: time, team_bombed_at: time}]
    when: team_bombed_at != time and endangered == none   # Neither sees the other's bomb of the same tick.
  collect: {walk: mine, when: not in_sudden_death}
  walk:
    args: {to: {type: thing}, gap: 0}
    do:
      go_to: {target: to, within: gap, caution: care, forecast: outlook, spare_allies: true, avoid: ranked(theirs)}
      when: steps_to(to) > gap
  sacrifice:   # It need not live to see the win.
    when: friend != none and enemy_distance <= reach + 3 and sees_traps and kicker_distance == 999
      and bomb_wins_round
    bomb_and_run:
  call_for_help:
    sequence: [{emit: help, with: {where: myself.tile}, to: team}, say: Help!]
    when: friend != none and enemy_distance <= 2 and steps_to(friend) > 4
    cooldown: 8s

machine:
  interrupts: [{when: endgame, to: last_stand}]
  states:
    escort:
      do:
        selector: [trap, survive, call_for_help, press, collect, walk: {to: friend, gap: leash}, dig,
                   {approach: , when: friend == none}]
      transitions:
        - {on: [help, ally_called], to: answer, do: [set: {called_to: event.where}, say: On my way!]}
        - {when: steps_to(threat) <= 8, to: defend, do: {say: I've got your back!, cooldown: 15s}}
    answer:
      do: {selector: [trap, survive, walk: {to: called_to, gap: 2}, dig_here]}
      transitions: [{when: steps_to(called_to) <= 2 or state_time > 6s, to: escort}]
    # An opponent expects one bomb at a time, so two allies can catch one whom neither could alone.
    defend:
      do: {selector: [sacrifice, trap, survive, strike, collect, walk: {to: threat, gap: 1}, dig_here]}
      transitions: [{when: threat == none, for: 1s, to: escort}]
    last_stand:
      do: {selector: [race, sacrifice, trap, rush_inland, survive, press, head_inland, dig_here, jostle]}
