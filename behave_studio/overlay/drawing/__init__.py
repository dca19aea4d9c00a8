"""The canvas, text, icons and colours that all of the overlay draws with."""
