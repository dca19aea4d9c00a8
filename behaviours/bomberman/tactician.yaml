# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Scores every move by where its opponents could be next. It herds them, blocks them and sets traps.
host: bomberman
use: [lib/survival.yaml]

params:
  head_start: 15
  patience: 6
  # What each part of a move's score is worth.
  fear: {default: 55, min: 0, max: 200, description: What the greatest risk of being trapped costs.}
  cut_off: {default: 16, min: 0, max: 100, description: What it costs if a body could shut every way out.}
  elbow_room: {default: 6, min: 0, max: 30, description: What room of its own is worth.}
  kill: {default: 60, min: 0, max: 200, description: What a trap is worth.}
  squeeze: {default: 10, min: 0, max: 30, description: What taking all of its victim's room is worth.}
  pressure: {default: 2, min: 0, max: 10, description: What a bomb that only makes its victim run is worth.}
  brick: {default: 3, min: 0, max: 10, description: What breaking a brick is worth.}
  thrift: {default: 4, min: 0, max: 20, description: What spending its last bomb near its victim costs.}
  backfire: {default: 14, min: 0, max: 60, description: What a bomb that could be turned against it costs.}
  greed: {default: 1.5, min: 0, max: 5, description: What a step towards an item is worth.}
  zeal: {default: 1.4, min: 0, max: 5, description: What a step towards its victim is worth.}
  range: {default: 5, min: 1, max: 8, description: Steps within which it looks for a trap.}

memory:
  victim: {type: player}
  goal: {type: thing}
  pull: {default: 0, description: What a step towards the goal is worth.}
  digging: false
  chosen: {type: move}
  waited_in: {default: -1, description: The scene of its last move if that was a wait.}
  hold: {default: 0, description: Seconds for which that wait stands.}
  # Allies that decide on one tick cannot see each other's move, so the first tells the rest.
  taken: {type: tile, shared: true}
  team_bombed_at: {default: -1, shared: true}
  # These are worked out once for each decision, rather than once for each move.
  wary: false
  engaged: false
  cornered: false
  racing: false
  must_run: false
  has_allies: false
  gives_up_step: false
  dread: 0
  haste: 0
  victims_room: 0
  bomb_worth: 0

terms:
  strong: reach >= 3 and myself.bombs >= 3
  # Bricks may hide coins, so where there are points it digs to the last.
  hunting: bricks_left == 0 or not has_points and (strong or time > 90s or time_left < 80s)
  shut_out: endgame and steps_to(middle) == 999
  since_bomb: time - bombed_at
  for_bricks: brick * bricks_in_blast if items_at_risk == 0 or endgame or since_bomb > 4s else 0
  # With no trap in sight, a bomb still makes the victim run, perhaps to somewhere worse.
  # One laid in another's blast may go off early, which counts double.
  for_pressure: >
    0 if not engaged or items_at_risk > 0
    else 2 * pressure if bombs_left > 1 and in_danger and bomb_reaches(victim)
    else pressure if steps_to(victim) <= 2 and (bombs_left > 1 or since_bomb > patience) else 0
  # Near its victim it keeps its last bomb for a trap, the more so if that would be slow to come back.
  # A kicker could send a bomb straight back, or into flames.
  bomb_cost: >
    1 if since_bomb > patience
    else 1 + (thrift + bomb_pause if engaged and bombs_left == 1 else 0)
    + (backfire * foresight if kicker_distance <= 2 else 0)
  # It changes when a bomb comes or goes, or the nearest opponent takes a step.
  scene: enemy_distance * 100 + count(bombs)
  # Scoring is costly, so a wait stands for nearly a move. In a stand-off each lasts longer than the last.
  next_hold: min(1.4 * hold, 0.8s) if scene == waited_in and not (in_danger or racing) else 0.85 / speed
  # From a distance, a bomb does little to a victim who has room, and a kick or throw not much more.
  can_strike: engaged and (steps_to(victim) <= 2 or victims_room < (20 if can_kick or can_throw else 8))

maps:
  quarry:
    layers:
      - {from: dig_spots, radius: 12}

queries:
  prey:
    from: opponents
    score:
      near: -min(steps_to(it), steps_to(it, true) + 10)
      same: 1.5 if it == victim else 0
  prize:
    description: An item that it can reach before its victim does.
    from: items
    where:
      - steps_to(it) <= (3 if endgame else 30 if it.points > 0 else 12)
      - it.points > 0 or not it.tile.will_burn
      - steps_to(it) <= steps_between(victim, it)
    score:
      near: -steps_to(it)
      points: 2 * it.points
      same: 1.5 if it == goal else 0
  in_the_way:
    description: An ally who would mind a bomb here.
    from: allies
    where: steps_to(it) <= 1 or it.is_human and bomb_reaches(it) or not bomb_is_safe_for(it, 3)
  middle: {from: last_tiles, score: "-steps_to(it, true)"}

  best_move:
    from: moves(can_strike or bomb_worth > 0, can_strike or cornered, outlook)
    where:
      - it.is_safe or racing and outlives_opponents(it)
      - >
        not (has_allies and friendly_fire and it.uses_bomb)
        or not (team_bombed_at == time or crowds_ally(it, 8) or it.lays_bomb and in_the_way != none)
      # In some engines a bomb takes a turn to lay.
      - not (it.lays_bomb and must_run) or racing
      # A bomb, kick or throw needs a reason: its worth, a way out, or a squeeze or trap for the victim.
      # Worth alone is no reason for a bomb that it would have to wait on.
      - >
        not it.uses_bomb or (bomb_worth > 0 and it.kind == step if it.lays_bomb else cornered)
        or engaged and (safe_room(victim, it, true) <= min(10, victims_room - 3)
        or safe_room(victim, it, true) <= 4 and steps_to_trap(victim, it) < 999)
    score:
      # A wait runs the same risk again at the next decision.
      risk: >
        -dread * trap_risk(it) * (2.5 if it.lays_bomb else 1.2 if it.kind == wait else 1)
        if wary and it.is_safe else 0
      room: >
        0 if not wary else -cut_off if players_block and safe_room(myself, it, true) == 0
        else elbow_room * ramp(safe_room(myself, it, true), 0, 6)
      cover: -haste * time_to_cover(it) if it.is_safe else 0
      # A victim who can kick or throw may yet break out.
      trap: >
        kill * (0.7 if victim.can_kick or victim.can_throw else 1) / (1 + steps_to_trap(victim, it) / 2)
        if engaged and safe_room(victim, it, true) <= 4 else 0
      squeeze: squeeze * ramp(safe_room(victim, it, true), 16, 0) if engaged else 0
      win: 200 if racing and outlives_opponents(it) else 0
      bomb: bomb_worth - bomb_cost if it.lays_bomb else 0
      # An opponent has a whole fuse in which to come and seal the nook where it hides from its bomb.
      nook: >
        -backfire * ramp(safe_room(myself, it, true), 5, 1)
        if it.lays_bomb and wary and enemy_distance <= 8 and since_bomb <= patience else 0
      goal: -pull * way_to(goal, it) + (6 * value_at(quarry, it) if digging else 0)
      # Two on one tile would think alike for ever, and neither could bomb.
      ally: >
        0 if not has_allies else -fear if crowds_ally(it)
        else -4 if age(taken) == 0 and steps_between(taken, it) == 0 else 0
      # If a body is in its only exit, it keeps trying the step. Elsewhere it often tries another.
      # With no move to spare, it keeps off a tile that its victim could step onto too.
      body: >
        5 if it.kind == push
        else -fear - kill if must_run and it.kind == step
        and (it.is_retry or players_block and steps_between(victim, it) == 1)
        else -3 if gives_up_step and it.is_retry else 0
  last_resort:
    description: With no way out, it lives as long as it can. It takes its victim along if that saves the round.
    from: moves(not friendly_fire if has_allies else enemies_left == 1, not (has_allies and friendly_fire))
    score:
      own: time_to_live_after(myself, it)
      theirs: -min(time_to_live_after(victim, it), 3) / 2

trees:
  choose_goal:
    - set: {victim: prey, goal: prize, pull: greed, digging: false}
    - selector:
        - name: make for the middle
          when: shut_out or endgame and (goal == none or time_left < 30s)
          set: {goal: middle, pull: 2}
        - {name: fetch the prize, check: goal != none}
        - {name: hunt, when: hunting, set: {goal: victim, pull: zeal}}
        - {name: dig, set: {goal: victim, pull: 0.1, digging: true}}
  look_around:
    set:
      wary: foresight > 0 and (enemy_distance <= 8 or way_to(victim) <= 8)
      engaged: steps_to(victim) <= range and (foresight > 0.5 or foresight > 0 and not in_danger)
      cornered: wary and (can_kick or can_throw) and in_danger and trap_risk > 0.2
      racing: time_left < 10s and foresight > 0.5
      has_allies: count(allies) > 0
      must_run: in_danger and time_to_cover == 999
      gives_up_step: step_failed and random() < 0.7
      # Shut out by bricks as the walls come, it grows bolder by the second.
      dread: fear * foresight / (1 + min(since_bomb, 10) if shut_out else 1)
      haste: 1 + 5 * ramp(time_to_blast, 1.5s, 0.5s)
      victims_room: safe_room(victim, none, true) if engaged else 999
      bomb_worth: for_bricks + for_pressure if bombs_left > 0 else 0
  tell_allies:
    when: has_allies and chosen != none
    set: {taken: chosen.tile, team_bombed_at: time if chosen.uses_bomb else team_bombed_at}
  play:
    - selector: [{choose_goal: , cooldown: 300ms}, succeed]
    - look_around
    - set:
        chosen: best_move
        hold: next_hold
        waited_in: scene if chosen != none and chosen.kind == wait else -1
    - selector: [tell_allies, succeed]
    - selector: [make_move: chosen, make_move: last_resort]

machine:
  states:
    playing:
      do:
        selector:
          # The lower presets are slow to notice danger, and dither.
          - {survive: , when: foresight < 1}
          - name: go on waiting
            check: age(waited_in) < hold and scene == waited_in and time_to_blast > 1s
          - play
      transitions:
        - {on: bomb_placed, when: event.mine, do: {set: {bombed_at: time}}}
