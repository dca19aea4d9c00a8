"""One self-contained HTML page about an arena's first bot."""
