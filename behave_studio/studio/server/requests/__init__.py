"""What the page can ask for, as a table of named handlers."""
