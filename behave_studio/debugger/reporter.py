"""Decides what the designer is told: reloads, errors, faults, livelocks and stale memory."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.notices import BRIEFLY, FOR_A_WHILE, Notice, Notices
from behave_studio.explain.frame import Frame
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.language.program import Behaviour
from behave_studio.runtime.reload.result import Reload


class Reporter:
    def __init__(self, notices: Notices) -> None:
        self._notices = notices
        self._faults: dict[str, dict[tuple[str, int, int], Diagnostic]] = {}
        self.stale: list[TracedAgent] = []
        """Those with a memory key whose initial value was changed by a reload."""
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
        """Reports the new faults of untraced agents. A traced agent's come with its frames."""
        for agent in agents:
            faults = agent.faults
            if len(faults) > agent.faults_seen and not agent.is_traced:
                self._report_faults(agent.behaviour, faults[agent.faults_seen :])
            agent.faults_seen = len(faults)

    def _report_faults(self, behaviour: Behaviour, faults: Sequence[Diagnostic]) -> None:
        known = self._faults.get(behaviour.file, {})
        # A message may hold the values of one agent in a crowd, so a fault is known by its place.
        fresh = {(fault.file, fault.line, fault.column): fault for fault in faults}
        if fresh.keys() - known.keys():
            known = self._faults[behaviour.file] = fresh | known
            notice = Notice("error", f"A fault in {behaviour.name}: it plays on", "", tuple(known.values()))
            self._notices.post(("fault", behaviour.file), notice)

    @contextmanager
    def catching_map_errors(self, name: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # a map runs the host's code and the designer's weights
            notice = Notice("warning", f"Cannot show {name}", f"{type(error).__name__}: {error}")
            self._notices.post("map", notice, BRIEFLY)

    def check_memory(self, agents: Iterable[TracedAgent]) -> None:
        stale = {agent: keys for agent in agents if (keys := agent.probe.stale_memory())}
        names = dict.fromkeys(key for keys in stale.values() for key in keys)
        self.stale, told, self._stale_names = list(stale), self._stale_names, set(names)
        if told == self._stale_names:
            return
        if names:
            text = f"The initial value of {', '.join(names)} changed. The live value stays until a reset."
            self._notices.post("memory", Notice("info", "Memory was kept", text, offer="reset_stale_memory"))
        else:
            self._notices.withdraw("memory")
