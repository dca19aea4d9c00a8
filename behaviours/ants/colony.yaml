# yaml-language-server: $schema=../../schemas/ants.schema.json
name: colony
description: Decides how many ants defend the nest. The rest gather food.
host: ants

params:
  watch: {default: 14, min: 0, max: 40, description: Spiders this near the nest are a threat.}
  sentries: {default: 0.05, min: 0, max: 1, description: The share of the ants on duty in peace.}
  squad: {default: 8, min: 0, max: 40, description: More defenders for each spider.}
  most: {default: 0.5, min: 0, max: 1, description: The largest share of the ants ever on duty.}

terms:
  threats: spiders_near_nest(watch)

machine:
  states:
    peace:
      do:
        call_defenders: ants_alive * sentries
      transitions:
        - {when: threats > 0, to: war}
        - {on: ant_lost, when: from_nest(event.where) < watch, to: war}
    war:
      do:
        call_defenders: min(ants_alive * sentries + squad * max(threats, 1), ants_alive * most)
      transitions:
        - {when: threats == 0, for: 3s, to: peace}
