"""The deterministic simulation. It knows no pygame and no bots."""
