"""The debugger drawn with pygame: panels, marks and input. The window and the public Overlay share it."""

from collections.abc import Callable

import pygame

from behave_studio.debugger.debugger import Debugger
from behave_studio.debugger.session import DebuggerEvent
from behave_studio.offscreen import actor_at
from behave_studio.overlay.actions.keymap import press
from behave_studio.overlay.actions.row_keys import move_cursor
from behave_studio.overlay.board.banner import draw_closed_strip
from behave_studio.overlay.board.board import BoardGeometry, PlaceRect
from behave_studio.overlay.board.marks import Marks
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.theme import Colour
from behave_studio.overlay.input.buttons import Controls
from behave_studio.overlay.input.mouse import Mouse, is_left
from behave_studio.overlay.input.prompt_box import PromptBox
from behave_studio.overlay.keyboard.shortcut_keys import shortcut_key
from behave_studio.overlay.layout import TABS, PanelLayout, scale_for
from behave_studio.overlay.view_state import QUERIES_TAB, ViewState
from behave_studio.spatial.maps import MapValues

_USUAL_TABS = tuple(tab for tab in TABS if tab != QUERIES_TAB)
"""The tab for queries appears with the first bot that has any."""


class DebuggerView:
    """Offer it every event through `handle`. Each frame, `update` it after the debugger, and `draw` it."""

    def __init__(
        self, debugger: Debugger, seat_colour: Callable[[int], Colour], point_rect: PlaceRect | None = None
    ) -> None:
        self.state = ViewState(debugger, seat_colour, _USUAL_TABS, next(iter(TABS)))
        self.state.has_points = point_rect is not None
        self.layout = PanelLayout()
        self._controls = Controls(self.state)
        self._marks = Marks(point_rect)
        self._prompt = PromptBox(self.state)
        self._board: BoardGeometry | None = None
        self._mouse = Mouse(self.state, self.layout)
        self._checks = 0
        self._wanted_map: object = None
        self._sampled: MapValues | None = None
        debugger.listeners.append(self._on_event)

    @property
    def is_typing(self) -> bool:
        """The keyboard is a text box's. A game that polls for keys should ignore them meanwhile."""
        return self.state.prompt is not None

    def stop_typing(self) -> None:
        self._prompt.close()

    def board_area(self, surface: pygame.Surface) -> pygame.Rect:
        """The part of the surface that the panels leave to the game."""
        self.layout.arrange(Canvas(surface, scale_for(surface.size)), self.state)
        return self.layout.board

    def handle(self, event: pygame.Event) -> bool:
        """True if the event was meant for the debugger."""
        self._select_if_none()  # an event may come before the first `update`
        self._mouse.track(event)
        if self._prompt.handle(event):
            used = True
        elif event.type == pygame.KEYDOWN:
            key = shortcut_key(event)
            used = key is not None and (move_cursor(key, self.state) or press(key, self.state))
        else:
            used = self.state.is_open and (
                self._controls.handle(event) or self._mouse.use(event) or self._pick(event)
            )
        if used or event.type == pygame.KEYMAPCHANGED:
            self.state.revision += 1
        return used

    def update(self) -> None:
        """Catches up with the debugger: the selected agent, its version and its map."""
        state = self.state
        self._select_if_none()
        state.follow_version()
        if state.tabs is _USUAL_TABS and any(agent.behaviour.queries for agent in state.agents.followed):
            state.tabs = tuple(TABS)
        if state.is_open:
            self._update_map()

    def draw(self, surface: pygame.Surface, seconds: float, board: BoardGeometry) -> None:
        """`seconds` have passed since the last call. It changes nothing in the debugger."""
        state, screen = self.state, Canvas(surface, scale_for(surface.size))
        self._board = board
        self._mouse.rest(seconds)
        if not state.is_open:
            draw_closed_strip(screen, state)
            return
        area = self.board_area(surface)
        clip = surface.get_clip()
        surface.set_clip(area)
        self._marks.draw(screen, board, state, self._mouse.pointing_in(area))
        surface.set_clip(clip)
        surface.fill(theme.LINE, (area.right, 0, 1, surface.height))
        for panel in self.layout.visible:
            panel.show(screen, state, self._mouse.position)
        self._controls.draw(screen, self.layout, seconds)
        self._prompt.draw(screen, area.right, seconds)

    def _select_if_none(self) -> None:
        if self.state.selected is None and self.state.agents.followed:
            self.state.look_at(self.state.agents.followed[0].key)

    def _update_map(self) -> None:
        state, debugger = self.state, self.state.debugger
        agent, choice = state.selected, state.map
        is_another = (wanted := (agent, choice, debugger.is_rewound)) != self._wanted_map
        # A crowd's map is read only as often as the crowd is checked.
        is_due, self._checks, self._wanted_map = debugger.checks != self._checks, debugger.checks, wanted
        if agent is None or choice is None:
            state.map_values = None
            return
        if is_due or is_another or debugger.is_rewound:
            self._sampled, state.map_progress = debugger.sample_map(agent, choice)
        # A rewind needs every sample, but working one out and painting it can wait for a quiet frame.
        if self._sampled != state.map_values and (is_another or state.pacer.allows("map")):
            state.map_values = self._sampled = debugger.work_out_map(self._sampled, choice)

    def _on_event(self, event: DebuggerEvent) -> None:
        if event["event"] == "stopped":
            self.state.select(event["agent"])
            if event["path"]:
                self.state.reveal_part(event["path"])
        elif self.state.selected_key is None:
            self.state.look_at(event["agent"])

    def _pick(self, event: pygame.Event) -> bool:
        """Select the agent that was clicked on the board, if any was."""
        if self._board is None or not is_left(event, pygame.MOUSEBUTTONDOWN):
            return False
        if (key := actor_at(self._board.actor_rects(), event.pos, self.state.agents.by_key)) is not None:
            self.state.select(key)
        return key is not None
