"""Questions about the round so far, which are answered by running it again."""
