"""A match that pages look at, and whose bots follow the designer's files and unsaved edits."""

from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from time import perf_counter
from typing import Any

from behave_studio.debugger.match_player import MatchPlayer
from behave_studio.installation import can_draw
from behave_studio.lab.moments.keeping import keep_moment
from behave_studio.language.diagnostics import BehaviourError
from behave_studio.language.loader import load
from behave_studio.language.program import Behaviour
from behave_studio.language.storage.reading import reading_unsaved
from behave_studio.match.recording.replay import Replay
from behave_studio.match.teams import side_name
from behave_studio.runtime.reload.result import Reload
from behave_studio.studio.server.run.board import Board
from behave_studio.studio.server.run.run import Run
from behave_studio.studio.server.workspace import Workspace

_ENDING_SECONDS = 1.5
_QUIET_SECONDS = 0.06
"""While an edit loads, pictures wait up to this long. They would slow the load, and then hold up its news."""


class MatchRun(Run):
    """`Runs.start` plays it with `frame` and `playing`. A window plays its own, and only serves this."""

    def __init__(self, player: MatchPlayer, workspace: Workspace, texts: Mapping[Path, str]) -> None:
        super().__init__(player.debugger, "match", _painter(player))
        self.player, self._workspace = player, workspace
        self.setup: object = None
        """What the page asked for, so that any page can run it again."""
        self._texts = texts
        self._failed: dict[str, Reload] = {}
        """By bot, the mistakes in its saved files that have been reported."""
        self._loaded: dict[str, Behaviour] = {}
        """By file, the bots that the latest edit or save gave."""
        self._since_result = 0.0
        self.debugger.moment_keeper, self.debugger.folder = keep_moment, workspace.folder

    @property
    def is_busy(self) -> bool:
        return super().is_busy or self.player.tracker.is_reloading

    @contextmanager
    def playing(self) -> Iterator[None]:
        """Playing on loads the bots again, and must find the edits that were applied."""
        with self._reading(), self.player:
            yield

    def frame(self, seconds: float) -> None:
        self.player.tracker.update(seconds, self._play)
        self.debugger.update(seconds)
        self.player.use_spare_time()

    def describe(self) -> dict[str, Any]:
        player, match = self.player, self.player.match
        result = None
        if match.result is not None:
            winner = match.result.winner
            result = "A draw" if winner is None else f"{side_name(match.names, match.teams, winner)} wins"
        about = {
            "setup": self.setup,
            "seed": match.seed,
            "result": result,
            "happenings": player.history.kinds,
            "playing_on": player.tracker.rerun_progress,
        }
        return {**super().describe(), "match": about}

    def apply_edits(self, texts: Mapping[Path, str]) -> Future[None] | None:
        before, self._texts = self._texts, texts
        return self._load_again({file for file in {*before, *texts} if before.get(file) != texts.get(file)})

    def loaded_for_edit(self, file: Path) -> Behaviour | None:
        return self._loaded.get(str(file))

    def disk_changed(self) -> None:
        files = {Path(file) for bot in self._bots() for file in bot.files}
        self._load_again({file for file in files if file.is_relative_to(self._workspace.folder)})

    def _play(self, seconds: float) -> None:
        player, playback = self.player, self.debugger.playback
        if player.match.result is None:
            self._since_result = 0.0
            for _ in player.ticks(seconds):
                player.step({})
            playback.paused |= isinstance(player.match, Replay) and player.match.has_stopped
            return
        playback.drop_steps()
        if self._since_result < _ENDING_SECONDS:
            for _ in player.ticks(seconds):
                self._since_result += 1 / player.match.game.ticks_per_second
                player.step_ending()
        elif not playback.paused:
            if player.match.finished:
                playback.paused = True
            else:
                player.match.next_round()

    def _bots(self) -> list[Behaviour]:
        """A recording keeps the bots that it has, until it is played on."""
        seats = () if self.debugger.is_replay else self.player.match.seats
        bots = {seat.behaviour.file: seat.behaviour for seat in seats if seat.behaviour}
        return [bot for file, bot in bots.items() if self._workspace.may_read(file)]

    def _load_again(self, changed: Collection[Path]) -> Future[None]:
        """Loads here, on the server's thread, so that the match does not stand still meanwhile."""
        affected = (
            bot
            for bot in self._bots()
            if bot.file in self._failed or any(Path(file) in changed for file in bot.files)
        )
        self.quiet_until = perf_counter() + _QUIET_SECONDS
        reloads = [reload for bot in affected if (reload := self._load(bot))]
        self._loaded = {reload.file: reload.behaviour for reload in reloads if reload.behaviour}
        taken = self.call(lambda: self._take(reloads))
        if reloads:
            self.give_way_to(taken)
        return taken

    def _load(self, bot: Behaviour) -> Reload | None:
        try:
            with self._reading():
                loaded = load(bot.file, bot.host)
        except BehaviourError as error:
            is_half_typed = any(Path(file) in self._texts for file in error.files)
            return None if is_half_typed else Reload(bot.file, None, error.diagnostics)
        return Reload(bot.file, loaded, loaded.warnings)

    def _take(self, reloads: list[Reload]) -> None:
        tracker = self.player.tracker
        for reload in reloads:
            failed = self._failed.pop(reload.file, None)
            if reload.behaviour is None:
                self._failed[reload.file], is_news = reload, reload != failed
            else:
                is_news = failed is not None or not tracker.has_version(reload.behaviour)
            if is_news:
                tracker.reload([reload])

    def _reading(self) -> AbstractContextManager[None]:
        return reading_unsaved(lambda path: self._workspace.read_unsaved(path, self._texts))


def _painter(player: MatchPlayer) -> Board | None:
    if not can_draw():
        return None
    from behave_studio.studio.server.run.painter import MatchPainter

    return MatchPainter(player)
