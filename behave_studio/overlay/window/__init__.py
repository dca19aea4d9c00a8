"""A match in a window of its own, with the overlay beside it."""
