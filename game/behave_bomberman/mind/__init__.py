"""What a bot can sense and do. Every choice between goals is left to its YAML."""

from behave_bomberman.mind import (
    bomb_actions,
    bomb_senses,
    events,
    layers,
    race_words,
    senses,
    speech,
    thing_senses,
    walk_actions,
)
from behave_bomberman.mind.words import host

# Importing a module declares its words.
__all__ = [
    "bomb_actions",
    "bomb_senses",
    "events",
    "host",
    "layers",
    "race_words",
    "senses",
    "speech",
    "thing_senses",
    "walk_actions",
]
