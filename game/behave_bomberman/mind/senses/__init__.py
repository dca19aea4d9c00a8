"""What a bot can sense. Importing a module declares its words."""

from behave_bomberman.mind.senses import basics, bombs, race, things

__all__ = ["basics", "bombs", "race", "things"]
