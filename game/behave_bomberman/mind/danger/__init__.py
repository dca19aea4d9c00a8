"""Predicts flames and closing walls, and searches for a way out of them."""
