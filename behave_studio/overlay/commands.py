"""The one table of keys. It also feeds the buttons and the lists on screen.

The game keeps the arrows, WASD, Space, Enter, Shift and Ctrl. A player may also bind any key that is not
reserved here, and has first call on it while playing.
"""

from collections.abc import Callable

import pygame

from behave_studio.debugger import rewinding
from behave_studio.debugger.playback import Playback
from behave_studio.debugger.state import WHY_TAB, DebuggerState
from behave_studio.overlay import workbench_commands
from behave_studio.overlay.command import BOARD, BOTS, PANELS, TIME, Action, Command


def _time(act: Callable[[Playback, int], None]) -> Action:
    return lambda state, nth: act(state.playback, nth)


def _way(nth: int) -> int:
    return 1 if nth else -1


# fmt: off
PAUSE = Command(TIME, "P", (pygame.K_p,), "Pause or play",
                _time(lambda playback, _: playback.toggle()), "pause", ("Pause",))
ALL_COMMANDS = (
    PAUSE,
    Command(TIME, ",", (pygame.K_COMMA,), "Back one tick",
            lambda state, _: rewinding.back_a_tick(state), "back", ("Back",), needs_match=True),
    Command(TIME, ".", (pygame.K_PERIOD,), "Step one tick",
            _time(lambda playback, _: playback.step_tick()), buttons=("Tick",)),
    Command(TIME, "N", (pygame.K_n,), "Step one decision",
            _time(lambda playback, _: playback.step_decision()), "step", ("Decision",)),
    Command(TIME, "PgUp", (pygame.K_PAGEUP,), "Previous decision",
            lambda state, _: rewinding.back_a_decision(state), needs_match=True),
    Command(TIME, "PgDn", (pygame.K_PAGEDOWN,), "Next past decision",
            lambda state, _: rewinding.on_a_decision(state), needs_match=True),
    Command(TIME, "Home", (pygame.K_HOME,), "Start of the round",
            lambda state, _: rewinding.to_start(state), needs_match=True),
    Command(TIME, "End", (pygame.K_END,), "Back to now",
            lambda state, _: rewinding.to_present(state), needs_match=True),
    Command(TIME, "K", (pygame.K_k,), "A dead bot's last decision",
            lambda state, _: rewinding.to_a_death(state), needs_match=True),
    Command(TIME, "L", (pygame.K_l,), "Play on from here",
            lambda state, _: rewinding.play_on(state), needs_match=True),
    Command(TIME, "-  =", (pygame.K_MINUS, pygame.K_EQUALS), "Slower, faster",
            _time(lambda playback, nth: playback.change_speed(_way(nth))),
            buttons=("Slower", "Faster"), needs_match=True),
    Command(TIME, "0", (pygame.K_0,), "Normal speed",
            _time(lambda playback, _: playback.reset_speed()), needs_match=True),
    Command(BOTS, "Tab", (pygame.K_TAB,), "Next bot",
            lambda state, _: state.select_next(), "bot"),
    Command(BOTS, "1-9", tuple(range(pygame.K_1, pygame.K_9 + 1)), "Choose a bot",
            DebuggerState.select_nth),
    Command(BOTS, "G", (pygame.K_g,), "Another in this state",
            lambda state, _: state.select_fellow(), needs_open=True),
    Command(BOTS, "F5", (pygame.K_F5,), "Reset memory, if offered",
            lambda state, _: state.notices.accept_offer()),
    Command(BOARD, "M", (pygame.K_m,), "Next map or layer",
            lambda state, _: state.next_map(), "map"),
    Command(BOARD, "F3", (pygame.K_F3,), "Map on or off",
            lambda state, _: state.toggle_map()),
    Command(BOARD, "F4", (pygame.K_F4,), "Routes, labels on or off",
            lambda state, _: state.toggle_marks()),
    Command(PANELS, "Y", (pygame.K_y,), "Why, and why not",
            lambda state, _: state.show_tab(WHY_TAB), "why"),
    Command(PANELS, "F2", (pygame.K_F2,), "Debugger on or off",
            lambda state, _: state.toggle_open(), "hide"),
    Command(PANELS, "F1", (pygame.K_F1,), "List of keys",
            lambda state, _: state.toggle_keys(), "all keys"),
    Command(PANELS, "T", (pygame.K_t,), "Next tab",
            lambda state, _: state.next_tab()),
    Command(PANELS, "[  ]", (pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET), "Row above, row below",
            lambda state, nth: state.move_cursor(_way(nth))),
    Command(PANELS, "F6", (pygame.K_F6,), "Fold or unfold the row",
            lambda state, _: state.fold_selected()),
    Command(PANELS, "F7  F8", (pygame.K_F7, pygame.K_F8), "Zoom out, zoom in",
            lambda state, nth: state.viewport.magnify(_way(nth))),
    Command(PANELS, "F9", (pygame.K_F9,), "Reset the view",
            lambda state, _: state.reset_view()),
    Command(PANELS, "Esc", (pygame.K_ESCAPE,), "Close the debugger",
            lambda state, _: state.toggle_open(), needs_open=True),
    *workbench_commands.COMMANDS,
)
_RESERVED = {"P", ".", "N", "-  =", "0", "Tab", "1-9", "M", "T", "[  ]", "Esc",
             "F1", "F2", "F3", "F4", "F5", "F6", "F7  F8", "F9"}
# fmt: on
COMMANDS = tuple(command for command in ALL_COMMANDS if command.cap in _RESERVED)
"""Those whose keys no player may bind. It must not grow, or players' saved keys would be refused."""


def available(state: DebuggerState) -> list[Command]:
    return [command for command in ALL_COMMANDS if state.history or not command.needs_match]


def press(key: int, state: DebuggerState) -> bool:
    """Run the key's command; false if it has none."""
    for command in available(state):
        if key in command.keys and (state.is_open or not command.needs_open):
            command.run(state, command.keys.index(key))
            return True
    return False
