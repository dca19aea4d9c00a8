"""Searches for the param values with which a bot wins most."""
