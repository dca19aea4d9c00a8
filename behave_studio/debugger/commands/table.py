"""Every command, by name. A function's arguments, after the session, are the command's other keys.

An agent is given by its key, a breakpoint by its id, and a version of a behaviour by its number.
A command that cannot be carried out raises ValueError.
"""

from collections.abc import Callable

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.commands import asking, breaking, editing, saving, timing
from behave_studio.debugger.session import Session


def look_at(session: Session, view: str, agent: TracedAgent | None) -> None:
    """Keeps the agent's decisions while the view with that name shows it, even in a crowd."""
    session.agents.look_at(view, agent)


def notify(session: Session, title: str, text: str = "") -> None:
    session.notices.tell("info", title, text)


def dismiss_notice(session: Session, notice: str) -> None:
    session.notices.dismiss(notice)


def restart_profile(session: Session, agent: TracedAgent) -> None:
    session.profile_of(agent).restart(agent.latest)


# fmt: off
COMMANDS: dict[str, Callable[..., None]] = {command.__name__: command for command in (
    look_at, notify, dismiss_notice, restart_profile,
    timing.pause, timing.play, timing.set_speed, timing.change_speed, timing.step_tick, timing.step_decision,
    timing.seek, timing.to_present, timing.previous_decision, timing.next_decision, timing.play_on,
    asking.search, asking.next_match, asking.previous_match, asking.explain_death, asking.to_last_chance,
    asking.keep_as_test,
    breaking.break_on_part, breaking.break_on_state, breaking.break_on_memory, breaking.break_on_expression,
    breaking.change_breakpoint, breaking.remove_breakpoint,
    editing.set_param, editing.nudge_param, editing.revert_param,
    saving.save_param, saving.offer_own_file, saving.save_param_in_own_file,
    editing.set_memory, editing.nudge_memory, editing.revert_memory, editing.reset_stale_memory,
    editing.force_state, editing.force_result, editing.open_part, editing.open_param, editing.open_memory,
)}
# fmt: on

BEYOND_THE_FOLDER = tuple(
    command.__name__
    for command in (saving.save_param, editing.open_part, editing.open_param, editing.open_memory)
)
"""These start an editor, or rewrite a bot's file wherever it is. The rest only add to `Session.folder`."""
