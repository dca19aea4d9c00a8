"""Meets designers in their editor: the language server, and diagrams."""
