"""Decides what the designer is told: reloads, errors, faults, livelocks and stale memory."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.notices import BRIEFLY, FOR_A_WHILE, Notice, Notices
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.program import Behaviour
from behave_studio.runtime.reload.result import Reload
from behave_studio.runtime.trace.frame import Frame


class Reporter:
    def __init__(self, notices: Notices, reset_memory: Callable[[Iterable[TracedAgent]], None]) -> None:
        self._reset_memory = reset_memory
        self._notices = notices
        self._faults: dict[str, dict[tuple[str, int, int], Diagnostic]] = {}
        self._stale: list[TracedAgent] = []
        self._stale_names: set[str] = set()

    def reloaded(self, reload: Reload, preset: str | None, is_paused: bool) -> None:
        topic: Hashable = ("reload", reload.file, preset)
        if reload.behaviour is None:
            errors = tuple(found for found in reload.diagnostics if found.severity == "error")
            self._notices.post(
                topic, Notice("error", "Not loaded: the last good version plays on", "", errors)
            )
            return
        title = f"Reloaded {reload.behaviour.name}"
        text = "The panels show the new version from the next decision." if is_paused else ""
        if reload.diagnostics:
            warned = Notice("warning", f"{title}, with warnings", text, reload.diagnostics)
            self._notices.post(topic, warned, FOR_A_WHILE)
        else:
            self._notices.post(topic, Notice("success", title, text), BRIEFLY)
        self._faults.pop(reload.file, None)
        self._notices.withdraw(("fault", reload.file))
        self._notices.withdraw(("livelock", reload.file))

    def decided(self, frame: Frame) -> None:
        name, file = frame.behaviour.name, frame.behaviour.file
        self._report_faults(frame.behaviour, frame.faults)
        if frame.cycle:
            names = [step.source.name for step in frame.cycle if step.source.name]
            loop = " to ".join([*names, *names[:1]])
            text = f"{loop}: these transitions all hold at once, so the loop was cut short."
            self._notices.post(
                ("livelock", file), Notice("warning", f"Livelock in {name}", text), FOR_A_WHILE
            )

    def check_faults(self, agents: Iterable[TracedAgent]) -> None:
        """Those of the agents that are not traced. One from before a reload is old news."""
        for agent in agents:
            faults = agent.agent.faults
            if len(faults) > agent.faults_seen and not agent.is_traced:
                self._report_faults(agent.agent.behaviour, faults[agent.faults_seen :])
            agent.faults_seen = len(faults)

    def _report_faults(self, behaviour: Behaviour, faults: Sequence[Diagnostic]) -> None:
        known = self._faults.get(behaviour.file, {})
        # A message may hold the values of one agent in a crowd, so a fault is known by its place.
        fresh = {(fault.file, fault.line, fault.column): fault for fault in faults}
        if fresh.keys() - known.keys():
            known = self._faults[behaviour.file] = fresh | known
            notice = Notice("error", f"A fault in {behaviour.name}: it plays on", "", tuple(known.values()))
            self._notices.post(("fault", behaviour.file), notice)

    def cannot_show(self, name: str, error: Exception) -> None:
        notice = Notice("warning", f"Cannot show {name}", f"{type(error).__name__}: {error}")
        self._notices.post("map", notice, BRIEFLY)

    def check_memory(self, agents: Iterable[TracedAgent]) -> None:
        stale = {agent: keys for agent in agents if (keys := agent.probe.stale_memory())}
        names = dict.fromkeys(key for keys in stale.values() for key in keys)
        self._stale, told, self._stale_names = list(stale), self._stale_names, set(names)
        if told == self._stale_names:
            return
        if names:
            text = f"The initial value of {', '.join(names)} changed. The live value stays until a reset."
            offer = ("Reset (F5)", lambda: self._reset_memory(self._stale))
            self._notices.post("memory", Notice("info", "Memory was kept", text, offer=offer))
        else:
            self._notices.withdraw("memory")
