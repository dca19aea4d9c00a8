# yaml-language-server: $schema=../../../schemas/bomberman.schema.json
description: The last ten seconds, played as a race to the tile that the walls close last.
host: bomberman
use: [fighting.yaml]

terms:
  # Where players block, `rush_inland` does this job.
  racing: time_left < 10s and in_sudden_death and foresight > 0.5 and not players_block
  # A kicker beside it would send the bomb back. At the very end it takes that chance, except near flames.
  could_be_returned: kicker_distance <= 1 and (time_left >= 6s or beside_flames)
  # A team wins if any one of it outlives every opponent.
  bomb_wins_round: >
    max(time_to_live(myself, true), time_to_live(last_ally, true)) > time_to_live(last_foe, true)

queries:
  last_ally: {from: allies, score: "time_to_live(it, true)"}
  last_foe: {from: opponents, score: "time_to_live(it, true)"}

trees:
  race:
    when: racing
    selector:
      - sequence: [lay, outlast]
        when: bombs_left > 0 and not could_be_returned and bomb_wins_round
      - selector: [kick: {spare_allies: true}, throw: {spare_allies: true}]
        when: boxed_in
      - outlast: 3
      - wait: 100ms
