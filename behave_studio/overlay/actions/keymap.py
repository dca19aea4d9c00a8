"""The one table of keys. It also feeds the buttons and the lists on screen.

Keys are named as on an American keyboard; `keyboard/shortcut_keys.py` places them on any other.
The game keeps the arrows, WASD, Space, Enter, Shift and Ctrl. A player may also bind any key that is not
reserved here, and gets it first while playing.
"""

import pygame

from behave_studio.overlay.actions import prompts, rewinding, row_keys
from behave_studio.overlay.actions.shortcut import BOARD, BOTS, PANELS, TIME, Action, Shortcut
from behave_studio.overlay.view_state import WHY_TAB, ViewState


def _sends(command: str, **arguments: object) -> Action:
    return lambda state, _: state.do(command, **arguments)


def _accept_offer(state: ViewState, nth: int) -> None:
    if notice := next((notice for notice in state.debugger.notices if notice.offer), None):
        state.do(notice.offer, **dict(notice.offer_arguments))


def _way(nth: int) -> int:
    return 1 if nth else -1


# fmt: off
PAUSE = Shortcut(TIME, "P", (pygame.K_p,), "Pause or play",
                lambda state, _: state.do("play" if state.is_paused else "pause"), "pause", ("Pause",))
SHORTCUTS = (
    PAUSE,
    Shortcut(TIME, ",", (pygame.K_COMMA,), "Back one tick",
            lambda state, _: rewinding.back_a_tick(state), "back", ("Back",), needs_match=True),
    Shortcut(TIME, ".", (pygame.K_PERIOD,), "Step one tick",
            _sends("step_tick"), buttons=("Tick",)),
    Shortcut(TIME, "N", (pygame.K_n,), "Step one decision",
            lambda state, _: state.do_to_selected("step_decision"), "step", ("Decision",)),
    Shortcut(TIME, "PgUp", (pygame.K_PAGEUP,), "Previous decision",
            lambda state, _: rewinding.to_decision(state, "previous_decision"), needs_match=True),
    Shortcut(TIME, "PgDn", (pygame.K_PAGEDOWN,), "Next past decision",
            lambda state, _: rewinding.to_decision(state, "next_decision"), needs_match=True),
    Shortcut(TIME, "Home", (pygame.K_HOME,), "Start of the round",
            lambda state, _: rewinding.seek(state, 0), needs_match=True),
    Shortcut(TIME, "End", (pygame.K_END,), "Back to now",
            _sends("to_present"), needs_match=True),
    Shortcut(TIME, "K", (pygame.K_k,), "A dead bot's last decision",
            lambda state, _: rewinding.to_a_death(state), needs_match=True),
    Shortcut(TIME, "I", (pygame.K_i,), "Its last chance to live",
            lambda state, _: rewinding.to_last_chance(state), needs_match=True),
    Shortcut(TIME, "F", (pygame.K_f,), "Find in this round",
            lambda state, _: prompts.ask_for_search(state), needs_match=True),
    Shortcut(TIME, "H  J", (pygame.K_h, pygame.K_j), "Previous, next match",
            lambda state, nth: rewinding.to_match(state, is_next=bool(nth)), needs_match=True),
    Shortcut(TIME, "R", (pygame.K_r,), "Keep this as a test",
            lambda state, _: state.do_to_selected("keep_as_test"), needs_match=True, needs_open=True),
    Shortcut(TIME, "L", (pygame.K_l,), "Play on from here",
            _sends("play_on"), needs_match=True),
    Shortcut(TIME, "-  =", (pygame.K_MINUS, pygame.K_EQUALS), "Slower, faster",
            lambda state, nth: state.do("change_speed", notches=_way(nth)),
            buttons=("Slower", "Faster"), needs_match=True),
    Shortcut(TIME, "0", (pygame.K_0,), "Normal speed",
            _sends("set_speed", speed=1), needs_match=True),
    Shortcut(BOTS, "Tab", (pygame.K_TAB,), "Next bot",
            lambda state, _: state.select_next(), "bot"),
    Shortcut(BOTS, "1-9", tuple(range(pygame.K_1, pygame.K_9 + 1)), "Choose a bot",
            ViewState.select_nth),
    Shortcut(BOTS, "G", (pygame.K_g,), "Another in this state",
            lambda state, _: state.select_alike(), needs_open=True),
    Shortcut(BOTS, "F5", (pygame.K_F5,), "Take a notice's offer",
            _accept_offer),
    Shortcut(BOARD, "M", (pygame.K_m,), "Next map or layer",
            lambda state, _: state.next_map(), "map"),
    Shortcut(BOARD, "F3", (pygame.K_F3,), "Map on or off",
            lambda state, _: state.toggle_map()),
    Shortcut(BOARD, "F4", (pygame.K_F4,), "Routes, labels on or off",
            lambda state, _: state.toggle_marks()),
    Shortcut(PANELS, "Y", (pygame.K_y,), "Why, and why not",
            lambda state, _: state.show_tab(WHY_TAB), "why"),
    Shortcut(PANELS, "C", (pygame.K_c,), "Candidates of each query",
            lambda state, _: state.next_query()),
    Shortcut(PANELS, "F2", (pygame.K_F2,), "Debugger on or off",
            lambda state, _: state.toggle_open(), "hide"),
    Shortcut(PANELS, "F1", (pygame.K_F1,), "List of keys",
            lambda state, _: state.toggle_keys(), "all keys"),
    Shortcut(PANELS, "T", (pygame.K_t,), "Next tab",
            lambda state, _: state.next_tab()),
    Shortcut(PANELS, "[  ]", (pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET), "Row above, row below",
            lambda state, nth: state.move_cursor(_way(nth))),
    Shortcut(PANELS, "F6", (pygame.K_F6,), "Fold or unfold the row",
            lambda state, _: state.fold_selected()),
    Shortcut(PANELS, "F7  F8", (pygame.K_F7, pygame.K_F8), "Zoom out, zoom in",
            lambda state, nth: state.viewport.magnify(_way(nth))),
    Shortcut(PANELS, "F9", (pygame.K_F9,), "Reset the view",
            lambda state, _: state.reset_view()),
    Shortcut(PANELS, "Esc", (pygame.K_ESCAPE,), "Close the debugger",
            lambda state, _: state.toggle_open(), needs_open=True),
    *row_keys.ROW_SHORTCUTS,
)
_RESERVED = {"P", ".", "N", "-  =", "0", "Tab", "1-9", "M", "T", "[  ]", "Esc",
             "F1", "F2", "F3", "F4", "F5", "F6", "F7  F8", "F9"}
# fmt: on
RESERVED_SHORTCUTS = tuple(shortcut for shortcut in SHORTCUTS if shortcut.cap in _RESERVED)
"""Those whose keys no player may bind. It must not grow, or players' saved keys would be refused."""


def available(state: ViewState) -> list[Shortcut]:
    return [shortcut for shortcut in SHORTCUTS if state.history or not shortcut.needs_match]


def press(key: int, state: ViewState) -> bool:
    """Run the key's shortcut; false if it has none."""
    for shortcut in available(state):
        if key in shortcut.keys and (state.is_open or not shortcut.needs_open):
            shortcut.run(state, shortcut.keys.index(key))
            return True
    return False
