"""Route finding and line of sight, for a host's actions."""

from behave_studio.spatial.polygons.navigators import NavMesh, VisibilityGraph
from behave_studio.spatial.polygons.waypoints import Waypoints
from behave_studio.spatial.search import Method, Route, find_route

__all__ = ["Method", "NavMesh", "Route", "VisibilityGraph", "Waypoints", "find_route"]
