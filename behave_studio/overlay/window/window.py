"""A match in a window, with the debugger beside the board."""

import io
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing

import pygame

from behave_studio.debugger.match_player import MatchPlayer
from behave_studio.match.game import Command, Happening, Result, View
from behave_studio.match.match import Match, Observer
from behave_studio.match.recording.journal import Journal
from behave_studio.offscreen import open_offscreen
from behave_studio.overlay.board.banner import Banner, draw_banner, draw_hint
from behave_studio.overlay.debugger_view import DebuggerView
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.keyboard.shortcut_keys import is_chord
from behave_studio.overlay.layout import scale_for
from behave_studio.overlay.window.display import has_display, open_window
from behave_studio.overlay.window.round_banners import RoundBanners, round_text
from behave_studio.overlay.window.round_skip import SKIP_KEYS, RoundSkip
from behave_studio.runtime.reload.result import Reload
from behave_studio.runtime.watcher import Watcher, is_loading, take_saves, watch

__all__ = ["Window", "has_display"]

_FRAMES_PER_SECOND = 60
_BANNER_ZOOM = 1.3
_LEAVE_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)


class Window(Observer):
    """Uses the display that is already open, if there is one, and leaves it open.

    A game's menus pass their own `view`, and with `waits` take over whenever `round_is_shown`.
    `match` may be a recording's Replay. Playing on from a past tick replaces it, and `played_on` is told.
    """

    def __init__(
        self,
        match: Match,
        watcher: Watcher | None = None,
        size: tuple[int, int] = (1280, 720),
        offscreen: bool = False,
        *,
        view: View | None = None,
        waits: bool = False,
        played_on: Callable[[Match], None] = lambda match: None,
    ) -> None:
        self.match = match
        self.running = True
        self.watcher = watcher
        self._cleanup = ExitStack()
        self._waits = waits
        self._played_on = played_on
        self._offscreen = open_offscreen(size) if offscreen else None
        self.surface = self._offscreen or open_window(size)
        people = [name for name, seat in zip(match.names, match.seats, strict=True) if seat.behaviour is None]
        self.view = view or match.game.view(len(people))
        self.player = MatchPlayer(match, self._change_match)
        self.debugger, self._tracker = self.player.debugger, self.player.tracker
        self.playback = self.debugger.playback
        self.overlay = DebuggerView(self.debugger, self.view.colour)
        self.overlay.state.escape_does = "pauses" if waits else "leaves"
        self._people = people
        self.overlay.state.game_keys = self._game_keys = self._list_game_keys()
        self._banners = RoundBanners(self.view, self._game_keys)
        self._skip = RoundSkip()
        self._began_as_replay = self.debugger.is_replay
        self.history = self._tracker.history
        match.observe(self)
        self._cleanup.enter_context(self.player)

    @property
    def round_is_shown(self) -> bool:
        """The round is over, and its ending has had its time on screen."""
        return self._banners.has_shown_result and self.history.cursor is None

    @property
    def journal(self) -> Journal:
        """Raises ValueError while a recording plays."""
        return self._tracker.journal

    def run(self, after_frame: Callable[[], None] = lambda: None) -> None:
        """Play until the user leaves."""
        clock = pygame.time.Clock()
        with closing(self):
            while self.running:
                self.frame(clock.tick(_FRAMES_PER_SECOND) / 1000)
                after_frame()

    def close(self) -> None:
        self.overlay.stop_typing()
        self._cleanup.close()

    def frame(self, seconds: float, events: Iterable[pygame.Event] | None = None) -> None:
        """One turn of the loop: events, saved files, the ticks that are due, and a picture."""
        self.overlay.state.pacer.begin(0.0 if self.playback.paused else seconds)
        if self.watcher and is_loading(self.watcher):
            self.overlay.state.pacer.give_way()
        for event in pygame.event.get() if events is None else events:
            self._handle(event)
        if self.watcher and self._tracker.reload(take_saves(self.watcher)):
            seconds = 0.0  # a reload and a tick together would overrun the frame
        if self.history.cursor is not None:
            self._ask_people()  # and drop the answers, which are not meant for the present
        self._tracker.update(seconds, self._play)
        self._skip.update(seconds, self._people_are_watching)
        self._update(seconds)
        self._draw(seconds, self.playback.blend)
        self._use_spare_time()
        if self._offscreen is None:
            pygame.display.flip()

    def advance(self, ticks: int) -> None:
        """Play that many ticks of this round, tracing but not drawing."""
        self._banners.start_now()
        for _ in range(ticks):
            if self.match.result is not None:
                break
            self._step()
        if self.match.result is not None:
            self._banners.show_result_now()

    def picture(self) -> bytes:
        """As a PNG. pygame is given no file, since it does not notice a full disk."""
        self.overlay.state.pacer.begin(0.0)
        self._update(0.0)
        self._draw(0.0, 1.0)
        pygame.image.save(self.surface, png := io.BytesIO(), "png")
        return png.getvalue()

    def round_started(self) -> None:
        self._banners.round_started(self._tracker.has_people)

    def saved(self, reload: Reload) -> None:
        if self.watcher and reload.behaviour and reload.behaviour.file != reload.file:
            watch(self.watcher, reload.behaviour)

    def round_ended(self, result: Result) -> None:
        self._banners.round_ended(result)

    @property
    def _people_are_watching(self) -> bool:
        """They are all out of a round that is playing on."""
        is_playing = self.match.result is None and not self.playback.paused and self.history.cursor is None
        return is_playing and self._tracker.has_people and not self.match.people()

    def _update(self, seconds: float) -> None:
        self.debugger.update(seconds, lambda: self.overlay.state.pacer.allows(self.debugger))
        self.overlay.update()

    def _use_spare_time(self) -> None:
        pacer = self.overlay.state.pacer
        self.player.use_spare_time(lambda: pacer.has_time)
        self.player.collect_garbage(pacer.allows)

    def _list_game_keys(self) -> list[tuple[str, Sequence[tuple[str, str]]]]:
        return [(name, self.view.keys(person)) for person, name in enumerate(self._people)]

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYMAPCHANGED:
            self._game_keys[:] = self._list_game_keys()  # in place, since the panels and banners share it
        if event.type == pygame.QUIT:
            self.running = False
        elif self._is_a_move(event) or self.overlay.handle(event):
            return
        elif event.type == pygame.KEYDOWN and not is_chord(event) and self._leaves(event.key):
            self.running = False
        elif event.type == pygame.KEYDOWN and event.key in SKIP_KEYS and self._skip.is_offered:
            self._skip.is_running = True
        else:
            self.view.handle(event)

    def _is_a_move(self, event: pygame.Event) -> bool:
        """A person who is playing gets their keys before the debugger does."""
        state = self.overlay.state
        is_halted = (
            state.is_paused or state.debugger.is_rewound or self.overlay.is_typing or self.match.result
        )
        if event.type != pygame.KEYDOWN or is_halted or not self.match.people():
            return False
        return self.view.handle(event)

    def _leaves(self, key: int) -> bool:
        over = self.match.finished and self._banners.may_leave
        return key == pygame.K_ESCAPE or (over and key in _LEAVE_KEYS)

    def _play(self, seconds: float) -> None:
        match, playback = self.match, self.playback
        if match.result is not None:
            playback.drop_steps()
            if not playback.paused or (match.finished and not self._waits):
                self._banners.linger(seconds)
            for _ in self.player.ticks(seconds):
                self.view.announce(self.player.step_ending())
            if self.round_is_shown and not match.finished and not self._waits:
                match.next_round()
        elif self._banners.is_getting_ready and not playback.paused:
            self._banners.count_down(seconds)
            self._ask_people()  # and drop the answers, so that an early key does not open the round
        elif self._skip.is_running and not playback.paused:
            for _ in self._skip.ticks():
                self._step()
                if not self._people_are_watching:
                    break
        else:
            for _ in self.player.ticks(seconds):
                self._banners.start_now()
                self.view.announce(self._step())

    def _step(self) -> Sequence[Happening]:
        return self.player.step(self._ask_people())

    def _change_match(self, rerun: Match) -> None:
        self.match.ignore(self)
        self.match = rerun
        rerun.observe(self)
        if self._began_as_replay and self.watcher is None:
            bots = (seat.behaviour for seat in rerun.seats if seat.behaviour)
            on_disk = (bot for bot in bots if self._tracker.may_load(bot.file))
            self.watcher = self._cleanup.enter_context(Watcher(*on_disk))
        self._played_on(rerun)

    def _ask_people(self) -> dict[int, Command]:
        return {actor: self.view.command(person, actor) for person, actor in self.match.people()}

    def _draw(self, seconds: float, blend: float) -> None:
        self.surface = self._offscreen or pygame.display.get_surface() or self.surface
        area = self.overlay.board_area(self.surface)
        self.view.draw(self.surface, area, *self.player.snapshots, blend)
        self.overlay.state.status = f"{round_text(self.match)}   {self.player.time:6.2f} s".strip()
        self.overlay.draw(self.surface, seconds, self.view)
        # Pausing is for looking at the board, so it takes the banner away.
        is_playing = not self.playback.paused and self.history.cursor is None
        if (is_playing or self._tracker.rerun_progress is not None) and (banner := self._banner()):
            over = area.move_to(center=self.view.board_rect().center)
            draw_banner(self._banner_canvas(), over, banner)
        elif hint := self._skip.hint:
            draw_hint(self._banner_canvas(), self.view.board_rect(), hint)

    def _banner_canvas(self) -> Canvas:
        return Canvas(self.surface, _BANNER_ZOOM * scale_for(self.surface.size))

    def _banner(self) -> Banner | None:
        if (share := self._tracker.rerun_progress) is not None:
            return Banner(
                "Playing on", [f"Running the round again to this moment: {share:.0%}"], theme.ACCENT
            )
        if (result := self.match.result) is None:
            return self._banners.before(self.match)
        return None if self._waits else self._banners.after(self.match, result, self.player.time)
