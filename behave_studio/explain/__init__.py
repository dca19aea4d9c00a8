"""A decision in words: pure functions of a frame."""
