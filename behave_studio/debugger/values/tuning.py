"""Params that the designer has changed live. Keeps the agents in step with them, and saves them."""

from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.agents.watched_agents import WatchedAgents
from behave_studio.debugger.values import inner_params
from behave_studio.debugger.values.inner_params import with_inner_params
from behave_studio.debugger.values.value_editing import fits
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
        self._replaced: dict[str, str] = {}
        self._given: WeakKeyDictionary[TracedAgent, _Given] = WeakKeyDictionary()
        self._applied: object = None

    def version(self, traced: TracedAgent) -> Behaviour:
        """The agent's file as we last knew it on disk, with every param that can be tuned."""
        return with_inner_params(self._on_disk(traced))

    def _on_disk(self, traced: TracedAgent) -> Behaviour:
        file = self._file(traced)
        return self._saved.get(file) or self._loaded.get(file, traced.behaviour)

    def _file(self, traced: TracedAgent) -> str:
        """A bot that is out of play still has the file that its seat has since left."""
        return self._replaced.get(traced.behaviour.file, traced.behaviour.file)

    def in_file(self, traced: TracedAgent, name: str) -> Any:
        return file_value(self.version(traced), traced.preset, name)

    def value(self, traced: TracedAgent, name: str) -> Any:
        tuned = self._tuned.get((self._file(traced), name))
        return tuned.value if tuned else self.in_file(traced, name)

    def is_unsaved(self, traced: TracedAgent, name: str) -> bool:
        return (self._file(traced), name) in self._tuned

    def has_unsaved(self, traced: TracedAgent) -> bool:
        return any(file == self._file(traced) for file, _ in self._tuned)

    def preset_of(self, traced: TracedAgent, name: str) -> str | None:
        """The preset that gives the agent this param, which is where a new value belongs."""
        preset = traced.preset
        return preset if name in self.version(traced).definitions.presets.get(preset or "", {}) else None

    def save_place(self, traced: TracedAgent, name: str) -> str:
        preset, file = self.preset_of(traced, name), inner_params.file_of(self.version(traced), name)
        return Path(file).name + (f", preset {preset}" if preset else "")

    def set(self, traced: TracedAgent, name: str, value: Any) -> None:
        key, in_file = (self._file(traced), name), self.in_file(traced, name)
        if value == in_file:
            self._tuned.pop(key, None)
        else:
            self._tuned[key] = _Tuned(value, traced.preset, in_file)

    def values_for(self, traced: TracedAgent) -> dict[str, Any]:
        return {name: self.value(traced, name) for name in self.version(traced).definitions.params}

    def follow_file(self, old: str, new: str) -> None:
        """The agents of one file go on with another, and keep their unsaved values."""
        self._replaced[old] = new
        self._tuned = {(new if file == old else file, name): it for (file, name), it in self._tuned.items()}

    def save(self, traced: TracedAgent, name: str) -> None:
        """Raises BehaviourError, and then the value stays live."""
        version = self._on_disk(traced)
        value, preset = self.value(traced, name), self.preset_of(traced, name)
        self._saved[version.file] = inner_params.save(version, name, value, preset)
        self._tuned.pop((self._file(traced), name), None)

    def take_version(self, playing: Behaviour) -> dict[str, Any]:
        """Drops the unsaved values whose params this new version edits. Returns those that it lacks."""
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
                del self._tuned[file, name]
                if name not in params or file_value(playing, tuned.preset, name) != tuned.value:
                    replaced[name] = tuned.value
        return replaced

    def invalidate(self) -> None:
        """Some agents have been reloaded, so the next `apply` looks at all of them."""
        self._applied = None

    def apply(self, agents: WatchedAgents) -> None:
        """Writes to each agent the values that it does not have yet."""
        standing = agents.changes, dict(self._tuned), dict(self._saved), dict(self._loaded)
        if standing == self._applied:
            return
        self._applied = standing
        by_kind: dict[tuple[Behaviour, str | None], dict[str, Any]] = {}
        for traced in agents.in_play() if self._tuned or self._saved or self._given else ():
            agent = traced.agent
            if (kind := (agent.behaviour, agent.preset)) not in by_kind:
                by_kind[kind] = self._overrides(traced)
            wanted = by_kind[kind]
            told, told_in, given = self._given.get(traced, (agent, agent.behaviour, {}))
            params = with_inner_params(agent.behaviour).definitions.params
            for name in dict.fromkeys([*given, *wanted]):
                # After playing on from the past, a new agent holds whatever it had been told by then.
                # And a reload builds the inner behaviours anew.
                is_unknown = told is not agent or (
                    told_in is not agent.behaviour and name not in agent.params
                )
                if name in params and (is_unknown or given.get(name) != wanted.get(name)):
                    traced.intervene("param", name, wanted.get(name))
                    given[name] = wanted.get(name)
            if given:
                self._given[traced] = _Given(agent, agent.behaviour, given)

    def _overrides(self, traced: TracedAgent) -> dict[str, Any]:
        playing, version = with_inner_params(traced.behaviour), self.version(traced)
        return {
            name: value
            for name, param in playing.definitions.params.items()
            if name in version.definitions.params
            and (value := self.value(traced, name)) != file_value(playing, traced.preset, name)
            and fits(param, playing, value)
        }
