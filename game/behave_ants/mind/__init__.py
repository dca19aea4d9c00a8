"""What ants, spiders and the colony can sense and do. Every choice between goals is left to their YAML."""

from behave_ants.mind import layers, senses, walks, work
from behave_ants.mind.words import host

# Importing a module declares its words.
__all__ = ["host", "layers", "senses", "walks", "work"]
