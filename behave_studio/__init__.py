"""Game bots as YAML state machines and behaviour trees."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from py_trees.common import Status

    from behave_studio import navigation, plugin, steering
    from behave_studio.game_studio import Studio
    from behave_studio.host import Host
    from behave_studio.language.diagnostics import BehaviourError
    from behave_studio.language.loader import load, loads
    from behave_studio.language.program import Behaviour
    from behave_studio.overlay.overlay import Overlay
    from behave_studio.runtime.agent import Agent
    from behave_studio.runtime.scheduler import Scheduler
    from behave_studio.runtime.team import Team
    from behave_studio.runtime.watcher import Watcher
    from behave_studio.spatial.grid import Grid
    from behave_studio.spatial.maps import PriorityMap
    from behave_studio.vocabulary import Context

__all__ = [
    "Agent",
    "Behaviour",
    "BehaviourError",
    "Context",
    "Grid",
    "Host",
    "Overlay",
    "PriorityMap",
    "Scheduler",
    "Status",
    "Studio",
    "Team",
    "Watcher",
    "load",
    "loads",
    "navigation",
    "plugin",
    "steering",
]

# Imported on first use, so that `check` never pays for the runtime.
_HOMES = {
    "Agent": "behave_studio.runtime.agent",
    "Behaviour": "behave_studio.language.program",
    "BehaviourError": "behave_studio.language.diagnostics",
    "Context": "behave_studio.vocabulary",
    "Grid": "behave_studio.spatial.grid",
    "Host": "behave_studio.host",
    "Overlay": "behave_studio.overlay.overlay",
    "PriorityMap": "behave_studio.spatial.maps",
    "Scheduler": "behave_studio.runtime.scheduler",
    "Status": "py_trees.common",
    "Studio": "behave_studio.game_studio",
    "Team": "behave_studio.runtime.team",
    "Watcher": "behave_studio.runtime.watcher",
    "load": "behave_studio.language.loader",
    "loads": "behave_studio.language.loader",
}


def __dir__() -> list[str]:
    from behave_studio.installation import can_draw

    # `help` and its like fetch every name that is listed.
    return sorted({*globals(), *__all__} - (set() if can_draw() else {"Overlay"}))


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in ("navigation", "plugin", "steering"):
            return import_module(f"behave_studio.{name}")
        if name not in _HOMES:
            raise AttributeError(f"module 'behave_studio' has no attribute {name!r}")
        if name == "Overlay":
            from behave_studio.installation import require_drawing

            require_drawing("`Overlay`")
        return getattr(import_module(_HOMES[name]), name)
