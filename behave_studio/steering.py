"""Steering in a continuous plane, for a host's actions."""

from behave_studio.spatial.steering import (
    Vector,
    arrive,
    avoid_obstacles,
    distance,
    flee,
    flock,
    follow_path,
    pursue,
    seek,
    wander,
)

__all__ = [
    "Vector",
    "arrive",
    "avoid_obstacles",
    "distance",
    "flee",
    "flock",
    "follow_path",
    "pursue",
    "seek",
    "wander",
]
