"""Where each name is declared and used, and renaming it."""
