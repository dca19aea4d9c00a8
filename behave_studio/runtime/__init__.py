"""Runs behaviours: trees on py_trees, machines on transitions."""
