"""The params of the bot's file: a slider for a number, a switch or buttons for the rest."""

from collections.abc import Callable

from pygame import FRect

from behave_studio.debugger.values import inner_params
from behave_studio.debugger.values.value_editing import Scale
from behave_studio.debugger.views.variables import ParamView
from behave_studio.language.numbers import show
from behave_studio.overlay.actions.prompts import ask_for_value
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from behave_studio.overlay.panels.widgets import ListPanel, chip
from behave_studio.overlay.view_state import TUNE_TAB, ViewState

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
        return frame and (frame.behaviour, frame.params), state.debugger.why_read_only()

    def draw(self, canvas: Canvas, state: ViewState) -> None:
        params: list[ParamView] = state.listed("params")
        if not params:
            canvas.text("This bot has no params. Declare some under `params:`.", (12, 20), colour=theme.DIM)
            return
        usual_ink = theme.FAINT if state.debugger.is_replay else theme.INFO
        for index, view, area in self.rows(canvas, state, len(params)):
            param = params[index]
            name_ink, ink = (theme.ACCENT, theme.ACCENT) if param["saves_to"] else (theme.TEXT, usual_ink)
            left, y, room = area.left + 8, area.top + 13, area.width * _NAME_SHARE
            view.text(inner_params.split(param["name"])[1], (left, y), theme.CODE, name_ink, room - 8)
            control = FRect(left + room, y - 9, area.width - room - 16, 18)
            draw_control = self._draw_slider if param["slider"] else self._draw_options
            draw_control(view, control, state, index, param, ink)
            self._draw_note(view, area, state, index, param)

    def _sends(
        self, state: ViewState, index: int, param: ParamView, command: str, **arguments: object
    ) -> Callable[[], None]:
        return self.on_row(state, index, state.do_to_selected, command, name=param["name"], **arguments)

    def _draw_slider(
        self, view: Canvas, area: FRect, state: ViewState, index: int, param: ParamView, ink: theme.Colour
    ) -> None:
        scale, value, in_file = Scale(*param["slider"] or ()), param["value"], param["in_file"]
        track = FRect(area.left + 6, area.centery - 2, max(1, area.width - _VALUE - 20), 4)
        knob = (track.left + track.width * scale.share(value), track.centery)
        view.box(track, theme.LINE, radius=2)
        view.box(FRect(track.topleft, (knob[0] - track.left, 4)), theme.mix(theme.PANEL, ink, 0.7), radius=2)
        view.box(FRect(track.left + track.width * scale.share(in_file) - 1, area.top + 3, 2, 12), theme.DIM)
        view.icon("dot", knob, ink, 18)

        def slide(share: float) -> None:
            self._sends(state, index, param, "set_param", value=scale.at(share))()

        self.slider(view, track, (18, 16), slide)
        self._draw_field(view, FRect(area.right - _VALUE, area.top, _VALUE, 18), state, index, param)

    def _draw_field(self, view: Canvas, area: FRect, state: ViewState, index: int, param: ParamView) -> None:
        pointed = self.button(view, area, self.on_row(state, index, ask_for_value, state, "set_param", param))
        view.box(area, theme.BACKGROUND, theme.DIM if pointed else theme.LINE, 4)
        at = (area.right - 6, area.centery)
        view.text(show(param["value"]), at, theme.CODE, room=area.width - 10, align="right")

    def _draw_options(
        self, view: Canvas, area: FRect, state: ViewState, index: int, param: ParamView, ink: theme.Colour
    ) -> None:
        options, value, right = param["options"], param["value"], area.right
        if isinstance(value, bool):
            switch = FRect(right - 34, area.top, 34, 18)
            flip = self._sends(state, index, param, "set_param", value=not value)
            self.button(view, switch.union(switch.move(-40, 0)), flip)
            view.box(switch, theme.mix(theme.PANEL, ink, 0.7) if value else theme.LINE, radius=9)
            view.icon("dot", (switch.centerx + (8 if value else -8), area.centery), theme.TEXT, 18)
            view.text(show(value), (switch.left - 8, area.centery), theme.CODE, align="right")
        elif not options:
            self._draw_field(view, area, state, index, param)
        elif sum(view.measure(option, theme.CAPTION) + 21 for option in options) <= area.width:
            for option in reversed(options):
                choose = self._sends(state, index, param, "set_param", value=option)
                right -= chip(
                    self, view, (right, area.centery), option, choose, ink if option == value else None
                )
        else:
            for words, by in ((">", 1), ("<", -1)):
                nudge = self._sends(state, index, param, "nudge_param", by=by)
                right -= chip(self, view, (right, area.centery), words, nudge)
            self._draw_field(view, FRect(area.topleft, (right - area.left, 18)), state, index, param)

    def _draw_note(self, view: Canvas, area: FRect, state: ViewState, index: int, param: ParamView) -> None:
        note, right, y = param["description"], area.right - 8, area.top + 32
        if param["saves_to"]:
            note = f"{show(param['in_file'])} in {param['saves_to']}"
            for words, command, fill in (
                ("Save", "save_param", theme.ACCENT),
                ("Undo", "revert_param", None),
            ):
                right -= chip(self, view, (right, y), words, self._sends(state, index, param, command), fill)
        left = area.left + 8
        if param["was"] != param["value"]:
            was = f"was {show(param['was'])} then"
            left += view.text(was, (left, y), theme.CAPTION, theme.TEXT, (right - left) / 2) + 8
        if inner := inner_params.split(param["name"])[0]:
            left += view.text(inner, (left, y), theme.CAPTION, theme.INFO, (right - left) / 2) + 8
        view.text(note, (left, y), theme.SMALL, theme.DIM, right - left - 4)
