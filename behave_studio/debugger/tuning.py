"""Params that differ from their files: which, keeping the agents in step with them, and saving."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from behave_studio.debugger import inner_params
from behave_studio.debugger.dials import fits
from behave_studio.debugger.inner_params import with_inner_params
from behave_studio.debugger.roster import Roster
from behave_studio.debugger.subject import Subject
from behave_studio.language.program import Behaviour
from behave_studio.runtime.agent import Agent


class _Tuned(NamedTuple):
    value: Any
    preset: str | None
    instead_of: Any
    """What the file said for that preset."""


class _Given(NamedTuple):
    agent: Agent
    playing: Behaviour
    overrides: dict[str, Any]
    """None for one that was taken back."""


def file_value(behaviour: Behaviour, preset: str | None, name: str) -> Any:
    definitions = behaviour.definitions
    return definitions.presets.get(preset or "", {}).get(name, definitions.params[name].default)


class Tuning:
    def __init__(self) -> None:
        self._tuned: dict[tuple[str, str], _Tuned] = {}
        """By file and param."""
        self._loaded: dict[str, Behaviour] = {}
        self._saved: dict[str, Behaviour] = {}
        """The files that we wrote, until they are reloaded."""
        self._given: WeakKeyDictionary[Subject, _Given] = WeakKeyDictionary()
        self._applied: object = None

    def version(self, subject: Subject) -> Behaviour:
        """The subject's file as we last knew it on disk, with every param that can be tuned."""
        return with_inner_params(self._on_disk(subject))

    def _on_disk(self, subject: Subject) -> Behaviour:
        playing = subject.agent.behaviour
        return self._saved.get(playing.file) or self._loaded.get(playing.file, playing)

    def in_file(self, subject: Subject, name: str) -> Any:
        return file_value(self.version(subject), subject.agent.preset, name)

    def value(self, subject: Subject, name: str) -> Any:
        tuned = self._tuned.get((subject.agent.behaviour.file, name))
        return tuned.value if tuned else self.in_file(subject, name)

    def is_unsaved(self, subject: Subject, name: str) -> bool:
        return (subject.agent.behaviour.file, name) in self._tuned

    def has_unsaved(self, subject: Subject) -> bool:
        return any(file == subject.agent.behaviour.file for file, _ in self._tuned)

    def preset_of(self, subject: Subject, name: str) -> str | None:
        """The preset that gives the subject this param, which is where a new value belongs."""
        preset = subject.agent.preset
        return preset if name in self.version(subject).definitions.presets.get(preset or "", {}) else None

    def set(self, subject: Subject, name: str, value: Any) -> None:
        key, in_file = (subject.agent.behaviour.file, name), self.in_file(subject, name)
        if value == in_file:
            self._tuned.pop(key, None)
        else:
            self._tuned[key] = _Tuned(value, subject.agent.preset, in_file)

    def save(self, subject: Subject, name: str) -> None:
        """Raises BehaviourError, and then the value stays live."""
        version = self._on_disk(subject)
        value, preset = self.value(subject, name), self.preset_of(subject, name)
        self._saved[version.file] = inner_params.save(version, name, value, preset)
        self._tuned.pop((version.file, name), None)

    def review(self, playing: Behaviour) -> dict[str, Any]:
        """Give way to a new version of a file. Returns the unsaved values that it replaced."""
        if self._loaded.get(playing.file) is playing:
            return {}
        self._loaded[playing.file] = playing
        self._saved.pop(playing.file, None)
        playing = with_inner_params(playing)
        params, replaced = playing.definitions.params, {}
        for (file, name), tuned in list(self._tuned.items()):
            if file == playing.file and not (
                name in params
                and fits(params[name], playing, tuned.value)
                and file_value(playing, tuned.preset, name) == tuned.instead_of
            ):
                replaced[name] = self._tuned.pop((file, name)).value
        return replaced

    def doubt(self) -> None:
        """Some agents have been reloaded, so the next `apply` looks at all of them."""
        self._applied = None

    def apply(self, roster: Roster) -> None:
        """Tell each agent whatever it has not been told yet."""
        standing = roster.changes, dict(self._tuned), dict(self._saved), dict(self._loaded)
        if standing == self._applied:
            return
        self._applied = standing
        by_kind: dict[tuple[Behaviour, str | None], dict[str, Any]] = {}
        for subject in roster.in_play() if self._tuned or self._saved or self._given else ():
            agent = subject.agent
            if (kind := (agent.behaviour, agent.preset)) not in by_kind:
                by_kind[kind] = self._overrides(subject)
            wanted = by_kind[kind]
            told, told_in, given = self._given.get(subject, (agent, agent.behaviour, {}))
            params = with_inner_params(agent.behaviour).definitions.params
            for name in dict.fromkeys([*given, *wanted]):
                # After playing on from the past, a new agent holds whatever it had been told by then.
                # And a reload builds the inner behaviours anew.
                is_unknown = told is not agent or (
                    told_in is not agent.behaviour and name not in agent.params
                )
                if name in params and (is_unknown or given.get(name) != wanted.get(name)):
                    subject.intervene("param", name, wanted.get(name))
                    given[name] = wanted.get(name)
            if given:
                self._given[subject] = _Given(agent, agent.behaviour, given)

    def _overrides(self, subject: Subject) -> dict[str, Any]:
        playing, version = with_inner_params(subject.agent.behaviour), self.version(subject)
        return {
            name: value
            for name, param in playing.definitions.params.items()
            if name in version.definitions.params
            and (value := self.value(subject, name)) != file_value(playing, subject.agent.preset, name)
            and fits(param, playing, value)
        }
