"""Bomberman, as a host for Behave Studio."""

from behave_bomberman.mind import host

__all__ = ["host"]
