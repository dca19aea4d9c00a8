"""The panels that stay in view whichever tab is open."""
