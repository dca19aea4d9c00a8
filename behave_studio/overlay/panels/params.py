"""The params of the bot's file: a slider for a number, a switch or buttons for the rest."""

from functools import partial
from typing import Any

from pygame import FRect

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.debugger.commands import editing as changes
from behave_studio.debugger.values import inner_params, value_editing
from behave_studio.debugger.values.tuning import file_value
from behave_studio.debugger.workbench import TUNE_TAB
from behave_studio.language.numbers import show
from behave_studio.language.program import Behaviour, Variable
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.widgets import ListPanel, chip
from behave_studio.overlay.view_state import ViewState
from behave_studio.vocabulary import BOOLEAN, NUMBER

_NAME_SHARE, _VALUE = 0.36, 62
_KEYS = (
    ("[  ]", "row"),
    ("Z  X", "less, more"),
    ("E", "type"),
    ("U", "undo"),
    ("F12", "save"),
    ("O", "open"),
)


class ParamsPanel(ListPanel):
    tab, row_height, keys = TUNE_TAB, 44, _KEYS

    def depends_on(self, state: ViewState) -> object:
        frame = state.shown.frame if state.shown else None
        return frame and (frame.behaviour, frame.params), changes.obstacle(state)

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        params = list(changes.params(state).values())
        if state.selected is None or state.shown is None or not params:
            canvas.text("This bot has no params. Declare some under `params:`.", (12, 20), colour=theme.DIM)
            return
        agent, tuning, frame = state.selected, state.workbench.tuning, state.shown.frame
        is_live = not changes.obstacle(state)
        behaviour = tuning.version(agent) if is_live else frame.behaviour
        for index, view, area in self.rows(canvas, state, len(params)):
            param = params[index]
            is_unsaved = is_live and tuning.is_unsaved(agent, param.name)
            in_file = file_value(behaviour, agent.agent.preset, param.name)
            value = tuning.value(agent, param.name) if is_live else frame.params[param.name]
            ink = theme.ACCENT if is_unsaved else theme.INFO if is_live else theme.FAINT
            left, y = area.left + 8, area.top + 13
            room = area.width * _NAME_SHARE
            plain = inner_params.split(param.name)[1]
            view.text(plain, (left, y), theme.CODE, theme.ACCENT if is_unsaved else theme.TEXT, room - 8)
            control = FRect(left + room, y - 9, area.width - room - 16, 18)
            if param.type is NUMBER:
                self._draw_slider(view, control, state, index, param, value, in_file, ink)
            else:
                self._draw_options(view, control, state, index, param, behaviour, value, ink)
            self._draw_note(view, area, state, agent, index, param, in_file if is_unsaved else None)

    def _draw_slider(
        self,
        view: Canvas,
        area: FRect,
        state: ViewState,
        index: int,
        param: Variable,
        value: float,
        in_file: float,
        ink: theme.Colour,
    ) -> None:
        scale = value_editing.Scale.of(param, in_file)
        track = FRect(area.left + 6, area.centery - 2, max(1, area.width - _VALUE - 20), 4)
        knob = (track.left + track.width * scale.share(value), track.centery)
        view.box(track, theme.LINE, radius=2)
        view.box(FRect(track.topleft, (knob[0] - track.left, 4)), theme.mix(theme.PANEL, ink, 0.7), radius=2)
        view.box(FRect(track.left + track.width * scale.share(in_file) - 1, area.top + 3, 2, 12), theme.DIM)
        view.icon("dot", knob, ink, 18)

        def slide(share: float) -> None:
            state.workbench.point_at(self.tab, index)
            changes.set_param(state, param.name, scale.at(share))

        self.slider(view, track, (18, 16), slide)
        self._draw_field(view, FRect(area.right - _VALUE, area.top, _VALUE, 18), state, index, param, value)

    def _draw_field(
        self, view: Canvas, area: FRect, state: ViewState, index: int, param: Variable, value: Any
    ) -> None:
        pointed = self.button(view, area, self.on_row(state, index, changes.ask_for_param, state, param.name))
        view.box(area, theme.BACKGROUND, theme.DIM if pointed else theme.LINE, 4)
        view.text(
            show(value), (area.right - 6, area.centery), theme.CODE, room=area.width - 10, align="right"
        )

    def _draw_options(
        self,
        view: Canvas,
        area: FRect,
        state: ViewState,
        index: int,
        param: Variable,
        behaviour: Behaviour,
        value: Any,
        ink: theme.Colour,
    ) -> None:
        options, right = value_editing.options(param, behaviour), area.right
        choose = partial(self.on_row, state, index, changes.set_param, state, param.name)
        if param.type is BOOLEAN:
            switch = FRect(right - 34, area.top, 34, 18)
            self.button(view, switch.union(switch.move(-40, 0)), choose(not value))
            view.box(switch, theme.mix(theme.PANEL, ink, 0.7) if value else theme.LINE, radius=9)
            view.icon("dot", (switch.centerx + (8 if value else -8), area.centery), theme.TEXT, 18)
            view.text(show(value), (switch.left - 8, area.centery), theme.CODE, align="right")
        elif not options:
            self._draw_field(view, area, state, index, param, value)
        elif sum(view.measure(option, theme.CAPTION) + 21 for option in options) <= area.width:
            for option in reversed(options):
                fill = ink if option == value else None
                right -= chip(self, view, (right, area.centery), option, choose(option), fill)
        else:
            nudge = partial(self.on_row, state, index, changes.nudge_param, state, param.name)
            for words, by in ((">", 1), ("<", -1)):
                right -= chip(self, view, (right, area.centery), words, nudge(by))
            self._draw_field(view, FRect(area.topleft, (right - area.left, 18)), state, index, param, value)

    def _draw_note(
        self,
        view: Canvas,
        area: FRect,
        state: ViewState,
        agent: TracedAgent,
        index: int,
        param: Variable,
        instead_of: Any,
    ) -> None:
        note, right, y = param.description, area.right - 8, area.top + 32
        if instead_of is not None:
            note = f"{show(instead_of)} in {changes.save_place(state, agent, param.name)}"
            for words, act, fill in (
                ("Save", changes.save_param, theme.ACCENT),
                ("Undo", changes.revert_param, None),
            ):
                right -= chip(
                    self, view, (right, y), words, self.on_row(state, index, act, state, param.name), fill
                )
        left = area.left + 8
        if inner := inner_params.split(param.name)[0]:
            left += view.text(inner, (left, y), theme.CAPTION, theme.INFO, (right - left) / 2) + 8
        view.text(note, (left, y), theme.SMALL, theme.DIM, right - left - 4)
