"""An agent's progress as compact JSON data, to start a test where a match was."""

from collections.abc import Mapping
from random import Random
from typing import Any

from behave_studio.runtime.agent import Agent
from behave_studio.runtime.probe import Probe
from behave_studio.runtime.saving.agents import random_text


def progress_of(agent: Agent) -> dict[str, Any]:
    """Without its params and preset, which a test gives. Raises ValueError for what the host cannot save."""
    saved: dict[str, Any] = agent.save() | {"params": {}, "preset": None}
    # The stream's whole state is 3 KB that does not compress.
    if (position := Probe(agent).random_position()) is not None:
        saved["random"] = list(position)
    return {"agent": saved, "team": agent.team.save()}


def resume(agent: Agent, progress: Mapping[str, Any]) -> None:
    """For an agent that has not decided yet. Raises ValueError."""
    match progress:
        case {"agent": {"random": [int(seed), int(words)]} as saved, "team": team}:
            agent.restore({**saved, "random": random_text(Random(0))})
            Probe(agent).move_random(seed, words)
        case {"agent": saved, "team": team}:
            agent.restore(saved)
        case _:
            raise ValueError("the saved data is damaged")
    agent.team.restore(team)
