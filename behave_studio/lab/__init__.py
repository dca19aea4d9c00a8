"""Measures bots: scenario tests, the arena and tuning."""
