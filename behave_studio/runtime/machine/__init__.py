"""State machines at run time."""
