# yaml-language-server: $schema=../../../schemas/ants-test.schema.json
bot: colony
host: ants
tests:
  calls half of a small colony when a spider comes near:
    bot: bystander
    position:
      ants: [{at: [10, 10]}, {at: [11, 10]}, {at: [30, 30]}, {at: [40, 30]}]
      spiders: [{at: [22, 10]}]
    others: [bystander, colony]
    expect:
      - {seat: 3, state: war, counters: {defenders: 2}, at: 1s}

  lets them go when no spider is near:
    bot: bystander
    position:
      ants: [{at: [10, 10], defending: true}]
      spiders: [{at: [50, 30]}]
    others: [bystander, colony]
    expect:
      - {seat: 3, state: peace, counters: {defenders: 0}, at: 1s}

  a death near the nest means war, until it has been quiet for a while:
    senses: {spiders_near_nest: 0, ants_alive: 40, from_nest: 5}
    steps:
      - at: 1s
        send: [{ant_lost: {where: doorstep}}]
        expect: {state: war}
      - at: 3s
        expect: {state: war}
      - at: 5s
        expect: {state: peace}
