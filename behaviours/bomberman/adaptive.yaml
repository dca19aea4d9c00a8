# yaml-language-server: $schema=../../schemas/bomberman.schema.json
description: Plays as aggressive, cautious or collector, by the situation and its opponent's style.
host: bomberman
use: [lib/skill.yaml]

params:
  mercy: {default: 0.8, min: 0, max: 1, description: How far it eases off when well ahead in the match.}

# Fuzzy terms: each is a degree from 0 to 1.
terms:
  strong: ramp(reach + bombs_left + can_kick_or_throw, 3, 7)
  can_kick_or_throw: 2 if can_kick or can_throw else 0
  close: ramp(enemy_distance, 9, 3)
  rusher: ramp(enemy_attacks, 0, 4)
  hoarder: ramp(enemy_pickups + enemy_digs / 3, 1, 5)
  pickings: max(ramp(item_distance, 12, 2), ramp(bricks_left, 0, 40))
  late: ramp(time_to_walls, 20, 5)
  ahead: ramp(score_lead, 1, 3)

tree:
  # The best score plays. Each of the three follows this bot's preset.
  utility:
    - behaviour: aggressive
      score: blend(hoarder, 1, 1 - rusher, 0.9, rusher, 0.4) * strong * (1 - mercy * ahead)
    - behaviour: cautious
      score: max(min(close, max(rusher, 1 - strong)), late, 0.1)
    - behaviour: collector
      score: 0.8 * pickings
  # Without this, it would change its mind at every step near a tie.
  inertia: 0.15
