"""YAML that can be changed and written again, with all that was not changed byte for byte the same."""
