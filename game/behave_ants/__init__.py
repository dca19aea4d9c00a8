"""An ant colony: a host for Behave Studio that uses its public API alone."""
