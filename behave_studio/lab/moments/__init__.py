"""Turns a moment of a match into a scenario test."""
