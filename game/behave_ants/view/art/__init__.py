"""Sprites and terrain, drawn at whatever size the window calls for."""
