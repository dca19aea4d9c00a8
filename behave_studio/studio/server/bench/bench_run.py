"""The bench as a run: its views, its clock, and the edits that reach its bot."""

import json
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from behave_studio.lab.bench.bench import AGENT_KEY, Bench
from behave_studio.lab.bench.controls import controls_of
from behave_studio.lab.bench.observations import actions_with
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour
from behave_studio.language.storage.reading import reading_unsaved
from behave_studio.runtime.reload.result import Reload
from behave_studio.studio.server.encoding import encode
from behave_studio.studio.server.run.run import Run
from behave_studio.studio.server.workspace import Workspace


class BenchRun(Run):
    """`texts` play in place of their files."""

    def __init__(self, bench: Bench, workspace: Workspace, texts: Mapping[Path, str]) -> None:
        super().__init__(bench.debugger, "bench")
        self.bench, self._workspace, self.texts = bench, workspace, texts
        self.first_agent, self.debugger.folder = AGENT_KEY, workspace.folder
        self._controls: tuple[Behaviour, Any] | None = None

    def frame(self, seconds: float) -> None:
        try:
            for _ in self.debugger.playback.ticks(seconds):
                self.bench.advance()
        except ValueError as error:
            self.debugger.playback.paused = True
            self.debugger.playback.drop_steps()
            self.debugger.notices.tell("warning", "It cannot go on", str(error))
        self.debugger.update(seconds)

    def view(self, request: Mapping[str, Any]) -> Any:
        """Adds `bench` and `bench_controls`, which the page's `bench/records.ts` types."""
        match request.get("view"):
            case "bench":
                return self._state()
            case "bench_controls":
                if self._controls is None or self._controls[0] is not self.bench.bot.behaviour:
                    bot = self.bench.bot.behaviour
                    self._controls = bot, json.loads(encode(controls_of(bot)))
                return self._controls[1]
        return super().view(request)

    def apply_edits(self, texts: Mapping[Path, str]) -> Future[None]:
        self.texts = texts
        return self._load_again()

    def disk_changed(self) -> None:
        self._load_again()

    def _state(self) -> dict[str, Any]:
        bench = self.bench
        return {
            "file": bench.bot.behaviour.file,
            "time": bench.time,
            "senses": bench.in_force("senses"),
            "actions": bench.in_force("actions"),
            "read": list(bench.frame.senses),
            "running": actions_with(bench.frame, "running"),
            "steps_taken": bench.taken - 1,
            "steps_to_come": len(bench.steps) - bench.taken,
            "was_edited": bench.was_edited,
        }

    def _load_again(self) -> Future[None]:
        """A file with mistakes shows them on the canvas, and the last good version stays on the bench."""
        bot, loaded = self.bench.bot.behaviour, None
        with (
            suppress(BehaviourError),
            reading_unsaved(partial(self._workspace.read_unsaved, texts=self.texts)),
        ):
            loaded = load(bot.file, bot.host)

        def take() -> None:
            if loaded and loaded.bundle != self.bench.bot.behaviour.bundle:
                self.bench.reload(Reload(bot.file, loaded, loaded.warnings))

        return self.call(take)
