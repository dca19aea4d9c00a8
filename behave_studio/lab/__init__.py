"""Tools that turn matches into evidence."""
