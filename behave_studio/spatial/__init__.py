"""Grids, searches and priority maps."""
