"""What `Studio.update` costs a game's own loop, with no page open and with one."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import sleep, thread_time
from urllib.parse import urlsplit

import pygame
from verdict import Verdict
from websockets.sync.client import connect

from behave_studio import Agent, Host, Studio, Watcher, load

FRAME, IDLE_FRAMES, WATCHED_FRAMES = 1 / 60, 20_000, 120
BOT = """\
machine:
  states:
    resting: {transitions: [{after: 0.5s, to: working}]}
    working: {transitions: [{after: 0.5s, to: resting}]}
"""
VIEWS = ({"view": "status"}, {"view": "run"}, {"view": "why", "agent": 0})


def measure() -> Iterator[Verdict]:
    picture = pygame.Surface((1280, 720))
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "bot.yaml")).write_text(BOT)
        bot = load(file, Host("any_loop"))
        for count in (5, 500):
            agents = [Agent(bot, None) for _ in range(count)]
            with Watcher(bot) as watcher, Studio(watcher) as studio:
                share = _idle_seconds(studio, agents, picture) / FRAME
                yield Verdict(f"no page, {count} agents", f"{share:.3%} of a frame", "under 1%", share < 0.01)
                seconds = _watched_seconds(studio, agents, picture)
                yield Verdict(f"a page, {count} agents", f"{seconds * 1000:.2f} ms a frame")


def _idle_seconds(studio: Studio, agents: list[Agent], picture: pygame.Surface) -> float:
    began = thread_time()
    for _ in range(IDLE_FRAMES):
        studio.update(agents, picture)
    return (thread_time() - began) / IDLE_FRAMES


def _watched_seconds(studio: Studio, agents: list[Agent], picture: pygame.Surface) -> float:
    """A socket stands in for the page, and is ready for the next push by the next frame."""
    address, spent = urlsplit(studio.url), 0.0
    origin = f"http://{address.netloc}"
    with connect(f"ws://{address.netloc}{address.path}socket", origin=origin, proxy=None) as page:
        views = {key: {"request": view} for key, view in enumerate(VIEWS)}
        page.send(json.dumps({"id": 0, "method": "watch", "params": {"views": views, "room": [520, 520]}}))
        page.recv()
        for frame in range(WATCHED_FRAMES):
            picture.fill((frame, 80, 80))
            for agent in agents:
                agent.tick(frame * FRAME)
            began = thread_time()
            studio.update(agents, picture)
            spent += thread_time() - began
            with suppress(TimeoutError):
                while True:
                    if isinstance(page.recv(timeout=0), bytes):
                        page.send(json.dumps({"id": 0, "method": "shown"}))
            sleep(FRAME)
    return spent / WATCHED_FRAMES
