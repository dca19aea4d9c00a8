"""Parses, checks and compiles expressions."""
