description: Patrols a gallery, looks into what it sees and hears, and hunts a thief with its team.
host: stealth

params:
  stroll: {default: 55, min: 10, max: 200, description: Pixels a second on patrol.}
  hurry: {default: 145, min: 10, max: 300, description: Pixels a second when alarmed.}
  reaction: {default: 450ms, min: 0, max: 3, description: How long it must see the thief to be sure.}
  steadying: {default: 500ms, min: 0, max: 3, description: How long it aims before it shoots.}
  range: {default: 220, min: 30, max: 400, description: Pixels from which it shoots.}
  earshot: {default: 480, min: 0, max: 1500, description: Pixels from which it answers a call.}
  patience: {default: 12s, min: 3, max: 60, description: How long after the last sighting it gives up.}
  attackers: {default: 2, min: 0, max: 5, description: How many guards may attack at once.}

memory:
  last_seen: {type: spot, shared: true, description: Where any guard last saw the thief.}
  claimed: {type: list, of: spot, shared: true, description: Clues that some guard has gone to look at.}
  searched: {type: list, of: spot, shared: true, description: Nooks tried since the last sighting.}
  lead: {type: spot, description: What this guard is looking into.}

events:
  help: {where: spot}
tokens:
  attack: attackers

terms:
  sees_thief: intruder != none
  has_lost_thief: last_seen == none or age(last_seen) > 3s
  trail_is_cold: last_seen == none or age(last_seen) > patience

queries:
  hiding_place:
    description: Where the thief may have gone.
    from: nooks
    where: [last_seen != none, it not in searched]
    score:
      near_trail: ramp(gap(it, last_seen), 600, 0) * 4
      near_me: ramp(distance_to(it), 600, 0) * 2
      dark: 0 if it.is_lit else 1
  cover:
    description: Somewhere to lie in wait, out of the thief's sight.
    from: nooks
    where: [last_seen != none, "is_hidden(it, last_seen)"]
    score:
      near_thief: ramp(gap(it, last_seen), 500, 0) * 2
      near_me: ramp(distance_to(it), 500, 0) * 3
  clue:
    description: The most suspicious thing that no other guard is looking into.
    from: seen + heard
    where: [it.kind != thief, it not in claimed]
    score:
      theft: 6 if it.kind == theft else 0
      footsteps: 3 if it.kind == footsteps else 0
      near: ramp(distance_to(it), 400, 0) * 2
  intruder:
    from: seen
    where: it.kind == thief

trees:
  glance:
    args: {seconds: 1.5s}
    do: {look_around: , timeout: seconds, result: success}
  attack:
    token: attack
    repeat: forever
    selector:
      - when: sees_thief and distance_to(intruder) < range
        sequence:
          - {aim_at: last_seen, repeat: forever, timeout: steadying, result: success}
          - shoot
          - wait: 500ms
      - {walk_to: {spot: last_seen, speed: hurry}, timeout: 300ms, result: success}
  take_cover:
    - {walk_to: {spot: cover, speed: hurry}, when: cover != none}
    - {face: last_seen, repeat: forever, timeout: 1s, result: success}

machine:
  states:
    wary:
      transitions:
        - when: sees_thief
          for: reaction
          to: fight
          do: [{set: {last_seen: intruder}}, {emit: help, with: {where: last_seen}, to: team}]
        - {on: help, when: distance_to(event.where) < earshot, to: fight}
      interrupts:
        - {when: sees_thief, to: notice}
      states:
        patrol:
          enter: {set: {claimed: []}, when: age(claimed) > 30s}
          do:
            for_each: beat
            as: post
            do: [{walk_to: {spot: post, speed: stroll}}, glance]
          transitions:
            - {when: clue != none, to: investigate}
        notice:
          do: [{set: {lead: intruder}}, {face: lead}]
          transitions:
            - {when: not sees_thief, to: investigate}
        investigate:
          enter: {set: {lead: clue, claimed: "claimed + [lead]"}, when: clue != none}
          do:
            - {face: lead, repeat: forever, timeout: 500ms, result: success}
            - walk_to: {spot: lead, speed: stroll * 1.5}
            - glance: 3s
          transitions:
            - {when: clue != none, after: 1s, to: investigate}
            - {on: [success, failure], when: trail_is_cold, to: patrol}
            - {on: [success, failure], to: search}
        search:
          do:
            - {check: hiding_place != none}
            - set: {lead: hiding_place, searched: "searched + [lead]"}
            - walk_to: {spot: lead, speed: hurry * 0.75}
            - glance
          transitions:
            - {when: trail_is_cold, to: patrol, do: {set: {last_seen: none}}}
            - {when: clue != none, to: investigate}
    fight:
      enter: {set: {searched: []}}
      do: {selector: [attack, take_cover]}
      transitions:
        - {when: sees_thief, do: {set: {last_seen: intruder}}}
        - {when: has_lost_thief, to: search}
