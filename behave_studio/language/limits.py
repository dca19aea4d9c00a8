"""How big a behaviour may be. Each limit keeps a load quick, whatever the file holds."""

FORMAT = 1
FILE_BYTES = 128 * 1024
FILES = 200
YAML_DEPTH = 150
YAML_VALUES = 200_000
EXPRESSION_LENGTH = 2_000
EXPRESSION_DEPTH = 60
NODES = 20_000
OPERATIONS = 20_000
NODE_DEPTH = 200
REGIONS = 200

EMITTED_EVENTS = 1_000
"""By one agent in one tick, so that events that cause more events cannot freeze the game."""
ENTRIES_IN_A_TICK = 2_000
"""The states that a machine with regions may enter in one tick with no event."""

LIST_STEPS = 2_000_000
"""By one agent in one tick: the things that list operations look at, and a query's operations for each."""
WAITING_TEAM_EVENTS = 10_000
"""For one member, between two of its ticks."""
LOOPED_NODES = 200_000
"""By one agent in one tick: each turn of a `for_each` counts the nodes of its `do`."""
