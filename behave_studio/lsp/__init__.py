"""The language server. Only `protocol` and `messages` know the protocol; the rest is plain calls."""
