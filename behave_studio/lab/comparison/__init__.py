"""Plays two versions of a bot on the same rounds, and says which is better and where they parted."""
