# yaml-language-server: $schema=../../../schemas/ants-test.schema.json
# Unless a position says otherwise, the meadow is 60 by 40, and the nest is at [10, 10] with radius 3.
bot: ant
host: ants
tests:
  explores when it sees nothing:
    position:
      ants: [{at: [10, 10]}]
    expect:
      - {state: explore, running: wander, at: 1s}
      - {eventually: from_nest(my_place) > 5, within: 4s}

  fetches a leaf that it sees, and carries it home:
    position:
      ants: [{at: [15, 10]}]
      leaves: [{at: [20, 12]}]
      goal: 1
    expect:
      - {enters: fetch, within: 300ms}
      - {enters: carry, within: 2s}
      - runs: lay_scent
      - wins: 6s
      - counters: {leaves: 1}

  gives up when the leaf goes:
    senses: {nearest_leaf: oak, nearest_body: none, nearest_enemy: none, load: nothing, on_duty: false,
             gone: false, distance: 999, scent_here: 0}
    steps:
      - at: 0s
        expect: {state: fetch, running: go_to}
      - at: 1s
        senses: {gone: true, nearest_leaf: none}
        expect: {state: explore, running: wander, never_enters: carry}

  only the nearer of two ants gets the last piece:
    position:
      ants: [{at: [28, 20]}, {at: [36.5, 20]}]
      leaves: [{at: [30, 20], pieces: 1}]
    expect:
      - {enters: explore, after: 300ms, within: 1500ms}
      - {always: "not in_state('fetch')", after: 1500ms, within: 2s}

  goes back for more, round a rock:
    position:
      ants: [{at: [27, 10]}]
      leaves: [{at: [28, 10]}]
      rocks: [{at: [20, 10], radius: 3}]
      goal: 2
    expect:
      - runs: return to the patch
      - wins: 20s

  follows a trail out to a leaf that it cannot see:
    position:
      ants: [{at: [11, 15]}]
      scent: [{at: [11, 15]}, {at: [11, 17]}, {at: [11, 19]}, {at: [11, 21]}, {at: [11, 23]},
              {at: [11, 25]}, {at: [11, 27]}, {at: [11, 29]}]
      leaves: [{at: [11, 33]}]
    expect:
      - {never_runs: wander, within: 3s}
      - {enters: carry, within: 5500ms}

  a worker raises the alarm and runs from a spider:
    position:
      ants: [{at: [15, 10]}]
      spiders: [{at: [18, 10]}]
    expect:
      - {enters: run_away, happens: alarm, within: 300ms}
      - {eventually: distance(enemy) > 6, never_enters: attack, within: 2s}

  a defender patrols the nest:
    position:
      ants: [{at: [16, 10], defending: true}]
    expect:
      - {always: "from_nest(my_place) > 1.5 and from_nest(my_place) < 3.5", within: 4s}
      - {running: patrol, at: 4s}

  defends the nest, and carries the body home:
    position:
      ants: [{at: [14, 10], defending: true}]
      spiders: [{at: [19, 10], health: 2}]
      goal: 5
    expect:
      - {enters: attack, within: 300ms}
      - wins: 8s
      - counters: {spiders_killed: 1, bodies: 1}

  goes back to exploring when the spider escapes:
    position:
      ants: [{at: [17, 12], defending: true}]
      spiders: [{at: [22, 14], health: 3}]
    others: [spider]
    expect:
      - {enters: attack, within: 300ms}
      - {enters: explore, after: 1s, within: 4s}
      - {counters: {spiders_killed: 0}, at: 4s}

  an alarm brings a defender who cannot see the spider:
    position:
      ants: [{at: [19, 10]}, {at: [10, 10], defending: true}]
      spiders: [{at: [22, 10]}]
    expect:
      - {enters: rally, runs: swarm_to, within: 500ms}
      - {enters: attack, within: 3s}

  an alarm does not reach a defender out of earshot:
    position:
      ants: [{at: [19, 10]}, {at: [4, 10], defending: true}]
      spiders: [{at: [22, 10]}]
    expect:
      - {happens: alarm, never_enters: rally, within: 1s}
