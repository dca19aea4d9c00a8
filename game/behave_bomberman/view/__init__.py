"""Bomberman on screen: pictures, people's controls and sound."""

from behave_bomberman.view.board_view import BoardView

__all__ = ["BoardView"]
