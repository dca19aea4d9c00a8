"""What the keys and buttons do."""
