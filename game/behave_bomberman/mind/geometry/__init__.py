"""Distances, routes and shapes on the board, computed on bit masks."""
