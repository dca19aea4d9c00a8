"""What a bot can sense and do. Every choice between goals is left to its YAML."""

from behave_bomberman.mind import actions, events, layers, senses
from behave_bomberman.mind.tactics import words as tactics_words
from behave_bomberman.mind.words import host

# Importing a module declares its words.
__all__ = ["actions", "events", "host", "layers", "senses", "tactics_words"]
