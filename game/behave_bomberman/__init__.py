"""Bomberman, as a host for Behave Studio."""
