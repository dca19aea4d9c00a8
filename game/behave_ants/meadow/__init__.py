"""The simulation. It knows no pygame and no bots, and changes only by commands."""
