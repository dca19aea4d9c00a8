bot: guard.yaml
tests:
  calls for help once it is sure:
    senses: {seen: [thief: {kind: thief}], heard: [], distance_to: 100}
    steps:
      - at: 0s
        expect: {state: notice, never_tells_team: help}
      - at: 400ms
        expect: {enters: fight, tells_team: {help: {where: thief}}, runs: shoot}
    duration: 2s

  looks into a theft before a nearer coin:
    senses:
      seen: [plinth: {kind: theft}]
      heard: [coin: {kind: coin}]
      distance_to: {plinth: 300, coin: 50}
    steps:
      - at: 0s
        expect: {state: investigate, memory: {lead: plinth}}

  leaves a clue to the guard that has claimed it:
    senses: {seen: [], heard: [], beat: [post], distance_to: 50}
    steps:
      - at: 1s
        teammates: {write: {claimed: [coin]}}
        senses: {heard: [coin: {kind: coin}]}
        expect: {never_enters: investigate}
    duration: 3s

  takes cover while two others attack:
    senses:
      seen: [thief: {kind: thief}]
      heard: []
      nooks: [open_floor, crate]
      is_hidden: {open_floor: false, crate: true}
      distance_to: 100
      gap: 100
    teammates: {hold: {attack: 2}}
    steps:
      - at: 1s
        expect: {running: take_cover, chooses: {cover: crate}, never_runs: shoot}
      - at: 3s
        teammates: {hold: {attack: 1}}
        expect: {running: attack}

  searches the dark first, and then forgets:
    senses:
      seen: [thief: {kind: thief}]
      heard: []
      beat: [post]
      nooks: [lamp: {is_lit: true}, corner: {is_lit: false}]
      distance_to: 100
      gap: 100
    steps:
      - at: 1s
        senses: {seen: []}
      - at: 5s
        expect: {state: search, memory: {lead: corner}}
      - at: 14s
        expect: {state: patrol, memory: {last_seen: none}}
