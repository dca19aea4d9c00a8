"""Tests, comparisons and arenas, run for a page in a process of their own."""
