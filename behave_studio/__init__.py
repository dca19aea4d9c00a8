"""Game bots as YAML state machines and behaviour trees."""
