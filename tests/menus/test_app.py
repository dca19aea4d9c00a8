import time
from types import SimpleNamespace

import pygame
import pytest
from pygame import K_ESCAPE, K_RETURN, K_SPACE, Event
from pygame._sdl2 import controller

from behave_bomberman.menus.app import App
from behave_bomberman.menus.settings import SeatChoice, SettingsFile
from behave_bomberman.rules.commands import UP
from behave_studio.plugin import key_name
from cli_support import studio

IDLER = "host: bomberman\nname: {name}\ntree:\n  wait: 1s\n"


class User:
    """Reads the screen, and acts on it only through events."""

    def __init__(self):
        self.app = App(seed=1)
        pygame.event.clear()
        self.app.frame(0)

    @property
    def screen(self):
        return self.app.menus.screens[-1]

    @property
    def match(self):
        return self.app.match.window._window.match

    def send(self, kind, **fields):
        pygame.event.post(Event(kind, **fields))
        self.app.frame(1 / 30)

    def tap(self, *keys):
        for key in keys:
            self.send(pygame.KEYDOWN, key=key, mod=0)
            self.send(pygame.KEYUP, key=key, mod=0)

    def click(self, *names):
        for name in names:
            (widget,) = (widget for widget in self.screen.widgets if widget.name == name)
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                self.send(kind, button=1, pos=pygame.Rect(widget.box).center)

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.app.frame(0.1)

    def start_match(self):
        self.tap(K_RETURN, K_RETURN)
        self.click("Start")
        self.wait(2.1)

    def blow_self_up(self):
        self.tap(K_SPACE)
        self.wait(6)


@pytest.fixture
def launch():
    users = []

    def start(*seats, rounds=2):
        if seats:
            store = SettingsFile()
            store.settings.match.seats, store.settings.match.rounds = list(seats), rounds
            store.save()
        users.append(User())
        return users[-1]

    pygame.display.quit()
    yield start
    for user in users:
        user.send(pygame.QUIT)
        assert not user.app.running
    pygame.display.quit()


def duel(device="keyboard 1", bot="dummy"):
    return SeatChoice(name="Ada", device=device), SeatChoice(bot=bot)


def test_a_match_is_set_up_and_played_to_its_end_by_input_events_alone(launch):
    user = launch()
    user.click("Play", "remove 4", "remove 3")
    while user.app.menus.settings.match.seats[1].device != "keyboard 2":
        user.click("player 2")
    user.click("rounds")
    user.tap(pygame.K_LEFT, pygame.K_LEFT)
    user.click("Next", "Start")
    user.wait(2.1)
    user.blow_self_up()
    assert user.screen.headline == "Player 2 wins the round"
    user.tap(K_RETURN)
    user.wait(2.1)
    user.blow_self_up()
    assert user.screen.headline == "Player 2 wins the match"
    standings = [(s.place, s.name, s.wins, s.totals["self_kills"]) for s in user.app.match.standings()]
    assert standings == [(1, "Player 2", 2, 0), (2, "Player 1", 0, 2)]

    user.click("Play again")
    assert (user.app.playing, user.match.round, user.match.scores) == (True, 0, [0, 0])
    assert [seat.device for seat in SettingsFile().settings.match.seats] == ["keyboard 1", "keyboard 2"]


def test_teams_and_lives_are_chosen_in_the_menus_and_a_team_wins_the_match_together(launch):
    user = launch(*duel(), SeatChoice(bot="dummy"), rounds=1)
    user.click("Play", "team 1", "team 2", "team 3", "lives", "friendly fire", "Next")
    assert user.screen.title == "Who is playing?"  # one team cannot play alone
    user.click("team 1", "Next", "Start")
    user.wait(2.1)
    assert not user.match.world.round.rules.friendly_fire
    user.blow_self_up()
    assert (user.app.playing, user.match.world.round.players[0].lives) == (True, 1)
    user.blow_self_up()
    assert user.screen.headline == "Team 1 wins the match"
    assert [(s.place, s.seat, s.wins) for s in user.app.match.standings()] == [
        (1, 1, 1),
        (1, 2, 1),
        (2, 0, 0),
    ]
    assert SettingsFile().settings.match.teams == [2, 1, 1]


def test_the_end_of_a_round_plays_out_without_changing_the_result(launch):
    user = launch(*duel())
    user.start_match()
    user.tap(K_SPACE)
    user.wait(2.7)
    result = user.match.result
    user.wait(1.5)
    assert user.match.world.snapshot().players[0].dead_for > 1.4
    assert user.match.world.result() == result
    assert user.match.scores == [0, 1]


def test_the_debugger_is_closed_until_f2_and_escape_pauses_rather_than_leaves(launch):
    user = launch(*duel())
    user.start_match()
    state = user.app.match.window._window.overlay.state
    assert (state.is_open, user.match.names) == (False, ("Ada", "dummy"))
    user.tap(pygame.K_F2)
    assert state.is_open
    user.tap(K_ESCAPE, K_ESCAPE)
    tick = user.match.world.tick
    user.wait(0.3)
    assert (user.screen.headline, user.match.world.tick) == ("Paused", tick)
    user.tap(K_SPACE)
    user.wait(0.3)
    assert user.match.world.tick > tick
    assert not user.match.world.snapshot().bombs
    user.tap(K_ESCAPE)
    user.click("Leave the match")
    assert (user.app.match, len(user.app.menus.screens)) == (None, 1)


def test_paused_standings_count_the_present_round(launch, tmp_path):
    file = tmp_path / "rash.yaml"
    file.write_text("host: bomberman\ntree: drop_bomb\n")
    user = launch(*duel(bot=str(file)))
    user.start_match()
    user.wait(0.5)
    user.tap(K_ESCAPE)
    assert user.screen.headline == "Paused"
    assert [standing.totals["bombs"] for standing in user.app.match.standings()] == [0, 1]


def test_a_saved_bot_is_reloaded_in_a_match_from_the_menus(launch, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text(IDLER.format(name="before"))
    user = launch(*duel(bot=str(file)))
    user.start_match()
    file.write_text(IDLER.format(name="after"))
    give_up = time.monotonic() + 20
    while user.match.agents[1].behaviour.name != "after":
        assert time.monotonic() < give_up
        user.app.frame(0)


def test_a_bot_that_has_broken_since_set_up_is_explained(launch, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text(IDLER.format(name="mine"))
    user = launch(*duel(bot=str(file)))
    user.click("Play", "Next")
    file.write_text("host: bomberman\ntree: drop_bom\n")
    user.click("Start")
    assert not user.app.playing
    assert user.screen.lines[0].startswith("mine.yaml:2")


def test_a_rebound_key_is_remembered_and_plays(launch):
    user = launch(*duel())
    user.click("Options", "keyboard 1 bomb")
    user.tap(pygame.K_b)
    user.click("Volume", "Done")
    options = SettingsFile().settings.options
    assert (key_name(options.keys[0].bomb), options.volume) == ("B", 60)
    user.click("Play", "Next", "Start")
    user.wait(2.1)
    user.tap(pygame.K_b)
    assert len(user.match.world.snapshot().bombs) == 1
    assert user.app.match.view.speaker.volume == 0.6


def test_a_key_with_another_use_is_refused_and_one_of_the_same_set_is_swapped(launch):
    user = launch()
    user.click("Options", "keyboard 1 bomb")
    for key, use in ((pygame.K_w, "Keyboard 2: up"), (pygame.K_p, "Debugger"), (pygame.K_LCTRL, "Shortcuts")):
        user.tap(key)
        assert use in user.screen.refusal
    user.tap(K_RETURN)
    keys = SettingsFile().settings.options.keys[0]
    assert (keys.bomb, keys.throw) == (K_RETURN, K_SPACE)


def test_f11_switches_to_full_screen_and_back(launch):
    user = launch()
    user.tap(pygame.K_F11)
    assert pygame.display.is_fullscreen()
    assert SettingsFile().settings.options.full_screen
    user.tap(pygame.K_F11)
    assert not pygame.display.is_fullscreen()
    assert pygame.display.get_surface().size == (1280, 720)


def test_damaged_settings_are_explained_on_screen_and_the_game_goes_on(launch, settings_file):
    settings_file.write_text("{")
    user = launch()
    assert "damaged" in " ".join(user.screen.lines)
    user.click("OK", "Options", "Volume")
    assert user.app.menus.settings.options.volume == 60
    assert settings_file.read_text() == "{"


@pytest.fixture
def known_pads(monkeypatch):
    """One is plugged in from the start. A pad's instance is its index plus 10."""
    monkeypatch.setattr(pygame.joystick, "get_count", lambda: 1)
    monkeypatch.setattr(
        pygame.joystick, "Joystick", lambda n: SimpleNamespace(get_instance_id=lambda: n + 10)
    )
    monkeypatch.setattr(controller, "is_controller", lambda index: True)
    monkeypatch.setattr(controller, "Controller", lambda index: object())


def test_pads_plugged_in_before_or_during_a_match_work_by_their_mapping(launch, known_pads):
    user = launch(SeatChoice(device="gamepad 2"), SeatChoice(device="gamepad 1"))
    user.send(pygame.JOYDEVICEADDED, device_index=0)
    for _ in range(3):
        user.send(pygame.CONTROLLERBUTTONDOWN, instance_id=10, button=pygame.CONTROLLER_BUTTON_A)
    user.wait(2.1)
    user.send(pygame.JOYDEVICEADDED, device_index=1)
    user.send(pygame.CONTROLLERBUTTONDOWN, instance_id=11, button=pygame.CONTROLLER_BUTTON_A)
    user.send(pygame.JOYBUTTONDOWN, instance_id=10, button=0)
    user.send(pygame.CONTROLLERBUTTONDOWN, instance_id=10, button=pygame.CONTROLLER_BUTTON_DPAD_UP)
    assert [bomb.owner for bomb in user.match.world.snapshot().bombs] == [0]
    assert user.app.match.view.command(1, 1) == UP
    user.send(pygame.CONTROLLERBUTTONDOWN, instance_id=11, button=pygame.CONTROLLER_BUTTON_START)
    assert user.screen.headline == "Paused"


def test_with_no_arguments_and_no_display_the_command_says_so():
    assert studio().stdout.startswith("There is no display")
