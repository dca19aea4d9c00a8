"""A round under way, as a position of a test: read from one, and described as one."""
