"""Drives a behaviour by hand, with no game, and keeps what happened as a scripted test."""
