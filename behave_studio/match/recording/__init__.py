"""Journals, recording files and replays."""
