"""What the window and the public Overlay share: panels, marks and input. It knows agents, and no match."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Vector2

from behave_studio.debugger import theme
from behave_studio.debugger import workbench_breaks as breaks
from behave_studio.debugger import workbench_changes as changes
from behave_studio.debugger.banner import draw_closed_strip
from behave_studio.debugger.board import Board, actor_at
from behave_studio.debugger.canvas import Canvas
from behave_studio.debugger.commands import press
from behave_studio.debugger.controls import Controls
from behave_studio.debugger.layout import TABS, Layout, scale_for
from behave_studio.debugger.marks import Marks
from behave_studio.debugger.panel import Panel
from behave_studio.debugger.panels.params import ParamsPanel
from behave_studio.debugger.playback import Playback
from behave_studio.debugger.prompt import PromptBox
from behave_studio.debugger.reporter import Reporter
from behave_studio.debugger.state import DebuggerState
from behave_studio.debugger.subject import Subject
from behave_studio.debugger.theme import Colour
from behave_studio.debugger.workbench_commands import move_cursor
from behave_studio.language.program import Behaviour
from behave_studio.match.reload import Reload
from behave_studio.runtime.agent import Agent
from behave_studio.spatial.maps import MapValues

_DRAG_DISTANCE = 4
_CROWD_SECONDS = 0.2
"""While a crowd plays, it is looked over, and its map is read, only this often."""
_POINTING_SECONDS = 4.0
"""A mouse left lying on the board must not keep a card over the play."""


class OverlayCore:
    """`add` agents, offer it every event through `handle`, and `draw` it after the game."""

    def __init__(self, playback: Playback | None = None) -> None:
        """Without a `playback`, there are no keys or buttons for time."""
        self.state = DebuggerState(tuple(TABS), next(iter(TABS)), playback)
        self.layout = Layout()
        self._controls = Controls(self.state)
        self._marks = Marks()
        self._reporter = Reporter(self.state.notices, partial(changes.reset_memory, self.state))
        self._prompt = PromptBox(self.state)
        self._board: Board | None = None
        self._scale = 1.0
        self._pointer: tuple[int, int] | None = None
        self._pointer_rested = 0.0
        self._held: Panel | None = None
        self._pressed_at: Vector2 | None = None
        """Until the press turns into a drag."""
        self._slider: Callable[[tuple[int, int]], None] | None = None
        """The one that is held."""
        self._since_survey = 0.0
        self._sampled: object = None

    @property
    def is_typing(self) -> bool:
        """The keyboard is a text box's. A game that polls for keys should ignore them meanwhile."""
        return self.state.workbench.prompt is not None

    def add(self, agent: Agent, key: int, name: str, colour: Colour, group: str) -> None:
        """`key` is its id in `Board.actor_rects`."""
        self.state.roster.add(Subject(key, agent, name, colour, group, self._decided))

    def retire(self, key: int) -> None:
        """The agent has left play. If it was followed, its last decision can still be looked at."""
        self.state.roster.retire(key)

    def clear(self) -> None:
        self.state.roster.clear()

    def survey(self) -> None:
        """Learn what can be learnt without tracing: who is in which state, and new faults."""
        self.state.roster.take_census()
        self._reporter.check_faults(self.state.roster.in_play())

    def reloaded(self, reload: Reload, preset: str | None = None) -> None:
        """Tell the designer what came of saving a file."""
        self._reporter.reloaded(reload, preset, self.state.is_paused)
        if reload.behaviour:
            self._review(reload.behaviour)
            self.state.workbench.tuning.doubt()
            changes.keep_agents_tuned(self.state)

    def board_area(self, surface: pygame.Surface) -> pygame.Rect:
        """The part of the surface that the panels leave to the game."""
        self.layout.arrange(Canvas(surface, scale_for(surface.size)), self.state)
        return self.layout.board

    def handle(self, event: pygame.Event) -> bool:
        """True if the event was meant for the debugger."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pointer, self._pointer_rested = event.pos, 0.0
        elif event.type == pygame.WINDOWLEAVE:
            self._pointer = None
        if self._prompt.handle(event):
            used = True
        elif event.type == pygame.KEYDOWN:
            used = move_cursor(event.key, self.state) or press(event.key, self.state)
        else:
            used = self.state.is_open and (self._controls.handle(event) or self._use_mouse(event))
        if used:
            self.state.revision += 1
            changes.keep_agents_tuned(self.state)
            self.state.roster.watch(self.state.workbench.watched_files())
        return used

    def draw(self, surface: pygame.Surface, seconds: float, board: Board | None = None) -> None:
        """`seconds` have passed since the last call. With a `board`, maps and labels are drawn on it."""
        state, screen = self.state, Canvas(surface, scale_for(surface.size))
        self._board, self._scale = board, screen.scale
        self._pointer_rested += seconds
        state.notices.age(seconds)
        self._since_survey += seconds
        is_due = not state.roster.is_crowd or state.is_paused or self._since_survey >= _CROWD_SECONDS
        if is_due:
            self._since_survey = 0.0
            self._reporter.check_memory(state.roster.in_play())
            if state.roster.is_crowd and (state.is_paused or state.history is None):
                self.survey()
        self._tend_workbench()
        if state.selected is None and state.roster.followed:
            state.roster.select(state.roster.followed[0].key)
        if not state.is_open:
            draw_closed_strip(screen, state)
            return
        wanted = state.selected, state.map, state.is_rewound
        if is_due or state.is_rewound or wanted != self._sampled:
            state.map_values, self._sampled = self._sample_map(), wanted
        area = self.board_area(surface)
        if board:
            clip = surface.get_clip()
            surface.set_clip(area)
            self._marks.draw(screen, board, state, self._pointer_on(area))
            surface.set_clip(clip)
        surface.fill(theme.LINE, (area.right, 0, 1, surface.height))
        for panel in self.layout.visible:
            panel.show(screen, state, self._pointer)
        self._controls.draw(screen, self.layout, seconds)
        self._prompt.draw(screen, area.right, seconds)

    def _tend_workbench(self) -> None:
        state = self.state
        playing = (group.behaviour for group in state.roster.groups.values() if group.members)
        for behaviour in {behaviour.file: behaviour for behaviour in playing}.values():
            self._review(behaviour)
        changes.keep_agents_tuned(state)
        state.roster.watch(state.workbench.watched_files())
        if not state.is_paused:
            breaks.forget_trip(state)
        for failure in state.workbench.editor.failures():
            changes.tell(state, "error", "Cannot open the editor", failure)

    def _review(self, version: Behaviour) -> None:
        breaks.review(self.state, version)
        changes.review_params(self.state, version)

    def _pointer_on(self, area: pygame.Rect) -> tuple[int, int] | None:
        is_pointing = self.state.is_paused or self._pointer_rested < _POINTING_SECONDS
        return self._pointer if is_pointing and self._pointer and area.collidepoint(self._pointer) else None

    def _sample_map(self) -> MapValues | None:
        subject, choice = self.state.selected, self.state.map
        if subject is None or choice is None:
            return None
        try:
            return subject.sample(choice)
        except Exception as error:  # it runs the host's code and the designer's weights
            self._reporter.cannot_show(choice.name, error)
            return None

    def _decided(self, subject: Subject) -> None:
        self._reporter.decided(subject.latest.frame)
        breaks.check(self.state, subject)
        if self.state.playback and subject is self.state.selected:
            self.state.playback.decided()

    def _use_mouse(self, event: pygame.Event) -> bool:
        panel = self.layout.panel_at(self._pointer)
        if event.type == pygame.MOUSEWHEEL and panel and self._pointer:
            self.state.viewport = panel.viewport or self.state.viewport
            panel.wheel(
                Vector2(event.x, event.y), (Vector2(self._pointer) - panel.area.topleft) / self._scale
            )
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._held, self._pressed_at = panel, Vector2(event.pos)
            self._slider = panel.grip(event.pos) if isinstance(panel, ParamsPanel) else None
            if self._slider:
                self._slider(event.pos)
            return panel is not None or self._select_actor(event.pos)
        if self._held is None:
            return False
        if event.type == pygame.MOUSEMOTION:
            self._drag(self._held, event)
            return True
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self.state.viewport = self._held.viewport or self.state.viewport
            if self._pressed_at is not None and self._slider is None:
                self._held.click(event.pos)
            self._held = None
            return True
        return False

    def _drag(self, panel: Panel, event: pygame.Event) -> None:
        if self._pressed_at is not None and self._pressed_at.distance_to(event.pos) > _DRAG_DISTANCE:
            self._pressed_at = None
        if self._slider:
            self._slider(event.pos)
        elif self._pressed_at is None:
            panel.drag(Vector2(event.rel) / self._scale)

    def _select_actor(self, position: tuple[int, int]) -> bool:
        places = self._board.actor_rects() if self._board else {}
        if (key := actor_at(places, position, self.state.subjects)) is not None:
            self.state.select(key)
        return key is not None
