"""Exact copies of running agents and their world, which never leave the process."""
