"""Route finding, for a host's actions."""

from behave_studio.spatial.search import Method, Route, find_route

__all__ = ["Method", "Route", "find_route"]
