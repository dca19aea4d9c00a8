"""Saved games: an agent or a team as JSON data, and back."""
