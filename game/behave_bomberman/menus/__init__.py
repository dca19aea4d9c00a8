"""The screens around a match, and what they remember."""
