"""Plays many rounds between bots, and adds them up."""
