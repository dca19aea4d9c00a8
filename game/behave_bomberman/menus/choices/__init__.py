"""The bots, seats and levels that the menus offer. Nothing here draws."""
