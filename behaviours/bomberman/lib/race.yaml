# yaml-language-server: $schema=../../../schemas/bomberman.schema.json
description: Winning by being the last to die.
host: bomberman
use: [fighting.yaml]

terms:
  racing: time_left < 5s and in_sudden_death and foresight > 0.5
  # Every opponent is doomed, so one more bomb could only spoil it.
  has_won: endgame and time_to_live(last_foe) < min(3s, time_to_live(myself))
  # A team wins if any one of it outlives every opponent.
  bomb_wins_round: >
    max(time_to_live(myself, true), time_to_live(last_ally, true)) > time_to_live(last_foe, true)

queries:
  last_ally: {from: allies, score: "time_to_live(it, true)"}
  last_foe: {from: opponents, score: "time_to_live(it, true)"}

trees:
  # It need not live to see the win. A kicker would send the bomb back.
  sacrifice:
    when: >
      count(allies) > 0 and enemy_distance <= reach + 3 and sees_traps and kicker_distance == 999
      and bomb_wins_round
    bomb_and_run:
  # `survive` would settle for any tile that lasts 3 seconds. This makes for the one that closes last.
  race:
    outlast: 1
    when: racing and not boxed_in
