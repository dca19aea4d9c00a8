"""Sets a test's agent up before its first decision."""

from collections.abc import Callable, Mapping
from typing import Any

from behave_studio.lab.scenarios.scenario import ScenarioBot
from behave_studio.match.interventions import Intervention
from behave_studio.runtime.agent import Agent

Change = Callable[[Intervention, str, Any], None]
"""Makes one intervention. Through a journal, the run can then be replayed."""


def set_up(agent: Agent, bot: ScenarioBot, saved: Mapping[str, Any] | None, change: Change) -> None:
    """What is written in the test goes on top of what was saved. Raises ValueError."""
    if saved:
        change("resume", "", saved)
    for name, value in bot.params.items():
        change("param", name, value)
    for name, value in bot.memory.items():
        if not saved or agent.memory[name] != value:  # a write would reset the key's age
            change("memory", name, value)
    if bot.states:
        change("start_in", "", list(bot.states))
