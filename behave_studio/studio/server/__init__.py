"""Serves the page, and answers its requests."""
