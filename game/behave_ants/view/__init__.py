"""Draws the colony. The only part of the game that imports pygame."""

from behave_ants.view.ants_view import AntsView

__all__ = ["AntsView"]
