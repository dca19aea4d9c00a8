"""What a bot can do. Importing a module declares its words."""

from behave_bomberman.mind.actions import bombs, race, speech, walks

__all__ = ["bombs", "race", "speech", "walks"]
