"""Commands that write a param to a file. A bundled file is never written: a new one extends it."""

from collections.abc import Iterator
from contextlib import contextmanager

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.commands.editing import RefusedError, tunable_param
from behave_studio.debugger.notices import FOR_A_WHILE, Notice
from behave_studio.debugger.session import Session
from behave_studio.debugger.values import inner_params
from behave_studio.debugger.wording import sentence
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.editing import set_param
from behave_studio.language.extending import bundled_name, extension_path, write_extension
from behave_studio.language.numbers import show

_TOPIC = "own file"


def save_param(session: Session, agent: TracedAgent, name: str) -> None:
    """For a bundled file it is refused, with a notice that offers `save_param_in_own_file`."""
    setting = _unsaved_setting(session, agent, name)
    if bundled := _bundled_name(session, agent, name):
        offer_own_file(session, agent, name)
        raise ValueError(f"`{bundled}` is bundled, so save `{name}` in a file of your own that extends it")
    with _staying_live(setting):
        session.tuning.save(agent, name)
    session.notices.tell("success", f"Saved {setting}", f"In {session.tuning.save_place(agent, name)}.")


def offer_own_file(session: Session, agent: TracedAgent, name: str) -> None:
    """A notice that offers `save_param_in_own_file`. It writes nothing."""
    setting, bundled = _unsaved_setting(session, agent, name), _name_to_extend(session, agent, name)
    own = extension_path(bundled, session.folder.absolute())
    text = f"It is left as it is. Save {setting} in a file of your own that extends it, {own}?"
    arguments = (("agent", agent.key), ("name", name))
    offer = Notice("info", f"{bundled} is bundled", text, (), "save_param_in_own_file", arguments)
    session.notices.post(_TOPIC, offer)


def save_param_in_own_file(session: Session, agent: TracedAgent, name: str) -> None:
    """Makes the file in `session.folder`. A match goes on with it, if it extends the bot's own file."""
    session.notices.withdraw(_TOPIC)
    setting, tuning = _unsaved_setting(session, agent, name), session.tuning
    bundled = _name_to_extend(session, agent, name)
    path, (inner, plain) = extension_path(bundled, session.folder.absolute()), inner_params.split(name)
    with _staying_live(setting):
        own = write_extension(bundled, agent.behaviour.host, path)
        try:
            own = set_param(own, plain, tuning.value(agent, name), tuning.preset_of(agent, name))
        except BehaviourError:
            path.unlink(missing_ok=True)
            raise
    if inner:
        then = f"To use it, name it in place of `{inner}` in the `behaviour` node."
    elif agent.owner:
        agent.owner.replace_file(tuning.version(agent).file, own)
        then = f"The match goes on with it. Next time, play it in place of {bundled}."
    else:
        then = f"To use it, have your game load it in place of {bundled}."
    session.notices.post(_TOPIC, Notice("success", f"Saved {setting} in {path.name}", then), FOR_A_WHILE)


def _unsaved_setting(session: Session, agent: TracedAgent, name: str) -> str:
    tunable_param(session, agent, name)
    if not session.tuning.is_unsaved(agent, name):
        raise RefusedError(f"{name} is as in the file.", "Nothing to save")
    return f"{name}: {show(session.tuning.value(agent, name))}"


def _bundled_name(session: Session, agent: TracedAgent, name: str) -> str | None:
    version = session.tuning.version(agent)
    return bundled_name(inner_params.file_of(version, name), version.host)


def _name_to_extend(session: Session, agent: TracedAgent, name: str) -> str:
    if (bundled := _bundled_name(session, agent, name)) is None:
        why = "Its file is not bundled with an installed game, so change it there, or in a copy."
        raise RefusedError(why, f"Not saved, but still live: {name}")
    return bundled


@contextmanager
def _staying_live(setting: str) -> Iterator[None]:
    try:
        yield
    except BehaviourError as error:
        why = sentence(error.diagnostics[0].message)
        raise RefusedError(why, f"Not saved, but still live: {setting}", "error") from error
