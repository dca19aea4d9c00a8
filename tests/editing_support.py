"""Typing, and a Bomberman match on a behaviour of the test's own, for breakpoints and tuning."""

import pygame

from behave_bomberman import host
from behave_studio import load
from behave_studio.overlay.panels.bars.notices import NoticesPanel
from behave_studio.overlay.window.window import Window
from behave_studio.runtime.reload.result import Reload
from debugger_support import Driver
from window_support import bomberman_match, play

SENTRY = """\
host: bomberman
params:
  nap: {default: 500ms, min: 0, max: 2, description: Time in bed.}  # keep me
  keen: true
  mood: {default: calm, choices: [calm, wild]}
  motto: steady
presets:
  sleepy: {nap: 1s}
memory:
  shifts: {default: 0, max: 50}
machine:
  states:
    asleep:
      transitions:
        - {when: state_time >= nap and keen, to: on_watch}
    on_watch:
      enter:
        set: {shifts: shifts + 1}
      do:
        selector:
          - {name: panic, when: mood == 'wild', log: "{motto}"}
          - {name: stare, wait: 9s}
      transitions:
        - {after: 500ms, to: asleep}
"""


def type_in(driver, text):
    """As a keyboard does: a key, then its character."""
    for character in text:
        driver.post(pygame.KEYDOWN, key=ord(character), mod=0, scancode=0, unicode=character)
        driver.post(pygame.TEXTINPUT, text=character)
        driver.post(pygame.KEYUP, key=ord(character), mod=0, scancode=0, unicode=character)
    driver.frame(0)


def enter(driver, text):
    type_in(driver, text)
    driver.press(pygame.K_RETURN)


def open_tab(driver, tab):
    tabs = driver.state.tabs
    driver.press(*[pygame.K_t] * ((tabs.index(tab) - tabs.index(driver.state.tab)) % len(tabs)))


def notices(driver):
    return driver.text(NoticesPanel)


class Watch(Driver):
    """A window on two sentries, unless other `seats` are given, in which `{}` stands for the file."""

    def __init__(self, folder, source=SENTRY, seats=("{}", "{}")):
        self.file = folder / "sentry.yaml"
        self.file.write_text(source, encoding="utf-8")
        bots = [seat.format(self.file) for seat in seats]
        self.window = Window(bomberman_match(*bots, rounds=3))
        super().__init__(self.window.overlay, self.window.frame)
        self.frame(0)

    @property
    def match(self):
        return self.window.match

    def each(self, read):
        return [read(agent) for agent in self.match.agents.values()]

    def param(self, name):
        return self.each(lambda agent: agent.params[name])

    def play(self, seconds):
        play(self.window, seconds)

    def edit(self, old, new):
        self.file.write_text(self.file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")

    def reload(self):
        behaviour = load(self.file, host)
        self.match.reload(Reload(behaviour.file, behaviour, ()))
        self.frame(0)
