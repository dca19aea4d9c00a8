"""From YAML text to a checked, immutable Behaviour."""
