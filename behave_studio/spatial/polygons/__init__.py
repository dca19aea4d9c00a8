"""Routes and line of sight among polygons. Only `navigators` and `waypoints` import without shapely."""
