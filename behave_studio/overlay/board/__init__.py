"""What is drawn over the game's board."""
