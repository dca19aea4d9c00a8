# yaml-language-server: $schema=../../../schemas/bomberman.schema.json
description: Traps, kicks, throws and plain pressure.
host: bomberman
use: [survival.yaml]

params:
  nerve: {default: 3, min: 0, max: 10, description: The caution that it keeps when it bombs to kill.}
  strike_range: {default: 3, min: 0, max: 6, description: Steps within which it bombs to crowd an opponent.}
  exits: {default: 2, min: 1, max: 3, description: Ways out that it wants before it does so.}
  brawls: {default: false, description: It bombs even on the run or on an opponent's own tile.}
  kicker_gap: {default: 1, min: 0, max: 6, description: It lays no bomb this near to someone who can kick.}
  showdown: {default: 50, min: 0, max: 120, description: Seconds before the end from which it forces a result.}

terms:
  risk: (0 if fed_up else min(nerve, 1) if players_block else nerve) * foresight
  # On the last few tiles, it is enough to die last.
  final_race: foresight > 0.5 and time_left < 6s
  # A beginner never spots a trap, and an amateur only with time to think.
  sees_traps: foresight > 0.5 or foresight > 0 and enemy_distance > 1 and not in_danger
  # The cheap senses come first: the searches behind them run only when it matters.
  may_bomb: bombs_left > 0 and (fed_up or clear_of_kickers and (brawls or enemy_distance > 0 and not in_danger))
  clear_of_kickers: players_block or kicker_distance > kicker_gap
  # A kicker on the next tile may walk into a bomb as it is laid, and so send it into flames.
  could_backfire: beside_flames and kicker_distance == 1
  # An opponent who stays close and lays no bomb is as careful as it is.
  stand_off: enemy_distance <= 2 and enemy_attacks(15s) + enemy_digs(15s) == 0

trees:
  trap:
    when: >
      enemy_distance <= reach + 3 and sees_traps and may_bomb
      and bomb_traps_enemy and bomb_is_safe(risk, outlook)
      or final_race and not could_backfire and bomb_wins_race
    bomb_and_run:

  strike:
    when: >
      enemy_distance <= strike_range and may_bomb and items_at_risk == 0
      and bomb_is_safe(risk, outlook) and (exits <= 1 or escape_routes_after_bomb(risk) >= exits)
    bomb_and_run:

  # Sends a bomb that lies at hand into an opponent's path.
  shoot:
    when: (can_kick or can_throw) and in_danger and time_to_blast > 1s and enemy_distance <= 8
    selector: [kick: enemy, throw: enemy]

  # Throws a fresh bomb at an opponent, or else leaves it behind.
  lob:
    when: can_throw and enemy_distance <= 5 and may_bomb and items_at_risk == 0 and bomb_is_safe(risk, outlook)
    sequence:
      - lay
      - selector: [throw: enemy, run]

  approach:
    chase: {caution: care, forecast: outlook}

  # Two bots that think alike can stand still for ever. A random step ends that.
  shuffle:
    wander: {caution: care, forecast: outlook}
    chance: 0.3
    every: 300ms

  # To share the last tile is a draw. From the next one, `trap` can shut the other in.
  jostle:
    wander: {risk: dodge, forecast: outlook}
    when: final_race and enemy_distance == 0
    chance: 0.5

  # Care alone will end a stand-off in a draw. This always fails, so that the selector goes on.
  lose_patience:
    set: {fed_up: true}
    when: not fed_up and time_left < showdown and foresight > 0 and stand_off
    result: failure
