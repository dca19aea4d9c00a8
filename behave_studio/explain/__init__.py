"""The frame that records a decision, and pure functions that put one into words."""
