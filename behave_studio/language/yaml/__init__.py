"""YAML text with ranges, and edits to it."""
