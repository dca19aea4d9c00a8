"""Exports a behaviour as a diagram: one model, written as Mermaid, as DOT or as a PNG."""
