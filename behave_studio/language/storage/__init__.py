"""Finding and reading files, and telling their kind and version."""
