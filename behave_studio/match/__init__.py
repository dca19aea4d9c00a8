"""Plays any game: the protocol, the match loop and recordings."""
