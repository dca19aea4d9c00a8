"""What the window and the public Overlay share: panels, marks and input. It knows agents, and no match."""

from functools import partial

import pygame

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.clock.playback import Playback
from behave_studio.debugger.commands import breaking as breaks
from behave_studio.debugger.commands import editing as changes
from behave_studio.debugger.reporter import Reporter
from behave_studio.language.program import Behaviour
from behave_studio.overlay.board.banner import draw_closed_strip
from behave_studio.overlay.board.board import Board, actor_at
from behave_studio.overlay.board.marks import Marks
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.drawing.theme import Colour
from behave_studio.overlay.input.buttons import Controls
from behave_studio.overlay.input.keymap import press
from behave_studio.overlay.input.mouse import Mouse, is_left
from behave_studio.overlay.input.prompt_box import PromptBox
from behave_studio.overlay.input.row_keys import move_cursor
from behave_studio.overlay.layout import TABS, PanelLayout, scale_for
from behave_studio.overlay.view_state import ViewState
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.reload.result import Reload
from behave_studio.spatial.maps import MapValues

_CROWD_SECONDS = 0.2
"""While a crowd plays, it is looked over, and its map is read, only this often."""


class DebuggerView:
    """`add` agents, offer it every event through `handle`, and `draw` it after the game."""

    def __init__(self, playback: Playback) -> None:
        self.state = ViewState(tuple(TABS), next(iter(TABS)), playback)
        self.layout = PanelLayout()
        self._controls = Controls(self.state)
        self._marks = Marks()
        self._reporter = Reporter(self.state.notices, partial(changes.reset_memory, self.state))
        self._prompt = PromptBox(self.state)
        self._board: Board | None = None
        self._mouse = Mouse(self.state, self.layout)
        self._since_survey = 0.0
        self._wanted_map: object = None
        self._sampled: MapValues | None = None

    @property
    def is_typing(self) -> bool:
        """The keyboard is a text box's. A game that polls for keys should ignore them meanwhile."""
        return self.state.workbench.prompt is not None

    def stop_typing(self) -> None:
        self._prompt.close()

    def add(self, agent: Agent, key: int, name: str, colour: Colour, group: str) -> None:
        """`key` is its id in `Board.actor_rects`."""
        self.state.agents.add(TracedAgent(key, agent, name, colour, group, self._decided))

    def retire(self, key: int) -> None:
        """The agent has left play. If it was followed, its last decision can still be looked at."""
        self.state.agents.retire(key)

    def clear(self) -> None:
        self.state.agents.clear()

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
        self._mouse.track(event)
        if self._prompt.handle(event):
            used = True
        elif event.type == pygame.KEYDOWN:
            used = move_cursor(event.key, self.state) or press(event.key, self.state)
        else:
            used = self.state.is_open and (
                self._controls.handle(event) or self._mouse.use(event) or self._pick(event)
            )
        if used:
            self.state.revision += 1
            changes.keep_agents_tuned(self.state)
            self.state.agents.watch(self.state.workbench.watched_files())
        return used

    def draw(self, surface: pygame.Surface, seconds: float, board: Board) -> None:
        """`seconds` have passed since the last call."""
        state, screen = self.state, Canvas(surface, scale_for(surface.size))
        self._board = board
        self._mouse.rest(seconds)
        state.notices.age(seconds)
        is_due = self._look_over(seconds)
        self._tend_workbench()
        if state.selected is None and state.agents.followed:
            state.agents.select(state.agents.followed[0].key)
        if not state.is_open:
            draw_closed_strip(screen, state)
            return
        self._update_map(is_due)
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

    def _look_over(self, seconds: float) -> bool:
        """Check on every agent, if that is due, and say whether it was."""
        state, agents = self.state, self.state.agents
        self._since_survey += seconds
        may_wait = agents.is_crowd and not state.is_paused and seconds > 0
        if may_wait and not (self._since_survey >= _CROWD_SECONDS and state.pacer.allows("survey")):
            return False
        self._since_survey = 0.0
        self._reporter.check_memory(agents.in_play())
        if agents.is_crowd:
            self._reporter.check_faults(agents.in_play())
            if state.is_paused or state.history is None:  # a match's match_tracker counts as it plays
                agents.take_census()
        return True

    def _tend_workbench(self) -> None:
        state = self.state
        playing = (group.behaviour for group in state.agents.groups.values() if group.members)
        for behaviour in {behaviour.file: behaviour for behaviour in playing}.values():
            self._review(behaviour)
        changes.keep_agents_tuned(state)
        state.agents.watch(state.workbench.watched_files())
        if not state.is_paused:
            breaks.forget_trip(state)
        for failure in state.workbench.editor.failures():
            changes.tell(state, "error", "Cannot open the editor", failure)

    def _review(self, version: Behaviour) -> None:
        breaks.review(self.state, version)
        changes.review_params(self.state, version)

    def _update_map(self, is_due: bool) -> None:
        state = self.state
        agent, choice = state.selected, state.map
        is_another = (wanted := (agent, choice, state.is_rewound)) != self._wanted_map
        self._wanted_map = wanted
        if agent is None or choice is None:
            state.map_values = None
            return
        try:
            if is_due or is_another or state.is_rewound:
                self._sampled = agent.sample(choice)
            # Sampling is cheap, and a rewind needs every sample. Working one out and painting it is not.
            if self._sampled != state.map_values and (is_another or state.pacer.allows("map")):
                state.map_values = self._sampled and _worked_out(self._sampled)
        except Exception as error:  # it runs the host's code and the designer's weights
            self._reporter.cannot_show(choice.name, error)
            state.map_values = self._sampled = None

    def _decided(self, agent: TracedAgent) -> None:
        self._reporter.decided(agent.latest.frame)
        breaks.check(self.state, agent)
        if agent is self.state.selected:
            self.state.playback.decided()

    def _pick(self, event: pygame.Event) -> bool:
        """Select the agent that was clicked on the board, if any was."""
        if self._board is None or not is_left(event, pygame.MOUSEBUTTONDOWN):
            return False
        if (key := actor_at(self._board.actor_rects(), event.pos, self.state.agents.by_key)) is not None:
            self.state.select(key)
        return key is not None


def _worked_out(values: MapValues) -> MapValues:
    """A layer that is not `{(x, y): number}` raises here, and not in the middle of drawing."""
    if not all(isinstance(tile, tuple) and len(tile) == 2 for tile in values.as_layer()):
        raise TypeError("a layer's keys must be (x, y)")
    return values
