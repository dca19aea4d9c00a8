# yaml-language-server: $schema=../../../schemas/ants-rules.schema.json
# Every setting, at its default. A file of your own needs only those that it changes.
format: 1
host: ants
round_time: 120s
ant_speed: 4
laden_pace: 0.75
spider_speed: 4.5
sight: 7
earshot: 12
ant_health: 2
spider_health: 10
bite_time: 800ms
healing_time: 2s
spider_return: 10s
leaf_pieces: 8
body_worth: 5
scent_time: 15s
think_rate: 6
