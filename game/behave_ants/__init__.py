"""An ant colony: a host for Behave Studio that uses its public API alone."""

from behave_ants.mind import host

__all__ = ["host"]
