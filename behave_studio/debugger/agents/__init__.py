"""The agents that are watched, and the decisions that are kept of them."""
