"""Steal the gems and get out. The guards' minds are in guard.yaml: edit it as you play.

With --studio it also prints the address of the Studio, joined to this game.
"""

import json
import sys
from pathlib import Path
from typing import Any

import pygame
from gallery import LEVEL, Gallery, Spot
from picture import NIGHT, SIZE, WASD, paint_gallery, paint_status
from pygame import Vector2
from words import Guard, host

from behave_studio import Agent, Behaviour, Overlay, Studio, Team, Watcher, load, plugin

# Scancodes are places on the keyboard, so these keys lie together on every layout.
ARROWS = pygame.KSCAN_UP, pygame.KSCAN_LEFT, pygame.KSCAN_DOWN, pygame.KSCAN_RIGHT
WAYS = dict(zip(WASD + ARROWS, [(0, -1), (-1, 0), (0, 1), (1, 0)] * 2, strict=True))
RUN = {pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT}


class Heist:
    """One game: a new one, or one that goes on from what `save` gave."""

    def __init__(self, behaviour: Behaviour, saved: dict[str, Any] | None = None) -> None:
        self.gallery, self.team = Gallery() if saved is None else Gallery(**saved["gallery"]), Team()
        beats = [[Spot("post", (x, y)) for x, y in beat] for beat in LEVEL["beats"]]
        guards = (Guard(self.gallery, *each) for each in zip(self.gallery.guards, beats, strict=True))
        self.agents = [Agent(behaviour, guard, seed, team=self.team) for seed, guard in enumerate(guards)]
        if saved is not None:
            self.team.restore(saved["team"])
            for agent, data in zip(self.agents, saved["agents"], strict=True):
                agent.restore(data)

    def save(self) -> dict[str, Any]:
        agents = [agent.save() for agent in self.agents]
        return {"gallery": self.gallery.model_dump(), "team": self.team.save(), "agents": agents}

    def step(self, seconds: float, held: set[int]) -> None:
        if not self.gallery.is_over:
            way = sum((Vector2(WAYS[key]) for key in held if key in WAYS), Vector2())
            self.gallery.step(seconds, way, bool(held & RUN))
            for agent in self.agents:
                agent.tick(self.gallery.now)


def save_or_load(heist: Heist, is_saving: bool) -> tuple[Heist, str]:
    """Gives the game to go on with, and what to tell the player."""
    if is_saving and heist.gallery.is_over:
        return heist, "The game is over, so the last save is kept"
    try:
        file = Path(pygame.system.get_pref_path("Behave Studio", "stealth"), "quicksave.json")
        if is_saving:
            plugin.write_file(file, json.dumps(heist.save()))
            return heist, "Saved"
        return Heist(heist.agents[0].behaviour, dict(json.loads(file.read_bytes()))), "Loaded"
    except FileNotFoundError:
        return heist, "Nothing is saved yet"
    except (OSError, ValueError, LookupError, TypeError) as error:
        return heist, f"Not {'saved' if is_saving else 'loaded'}: {' '.join(str(error).split()):.70}"


def main(with_studio: bool = False) -> None:
    pygame.init()
    screen, canvas, clock = plugin.open_window(SIZE), pygame.Surface(SIZE), pygame.Clock()
    heist, held = Heist(load(Path(__file__).with_name("guard.yaml"), host)), set[int]()
    view, news, news_until, watcher = screen.get_rect(), "", 0, Watcher()

    def to_screen(point: tuple[float, float]) -> Vector2:
        return Vector2(point) * view.width / SIZE[0] + view.topleft

    overlay = Overlay(
        watcher, body_rect=lambda me: (to_screen(me.body.at) - (12, 12), (24, 24)), to_screen=to_screen
    )
    overlay.is_open = False
    studio = Studio(watcher) if with_studio else None  # it pauses and steps with the overlay
    if studio:
        print(studio.url, flush=True)
    while True:
        seconds = min(clock.tick(60) / 1000, 0.05)  # so that no step is longer than a body's radius
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return watcher.close()
            if event.type == pygame.KEYUP:
                held.discard(event.scancode)
            # Before the overlay, which has its own uses for these two.
            if event.type == pygame.KEYDOWN and event.key in (pygame.K_F5, pygame.K_F9):
                heist, news = save_or_load(heist, event.key == pygame.K_F5)
                news_until = pygame.time.get_ticks() + 2500
            elif not overlay.handle(event) and event.type == pygame.KEYDOWN:
                held.add(event.scancode)
                if event.key == pygame.K_SPACE and not overlay.is_paused:
                    heist.gallery.throw_coin()
                elif event.key == pygame.K_RETURN and heist.gallery.is_over:
                    heist = Heist(heist.agents[0].behaviour)
        watcher.update(heist.agents)
        if not overlay.is_paused:
            heist.step(seconds, held)
        paint_gallery(canvas, heist.gallery, [("patrol", *agent.active_states)[-1] for agent in heist.agents])
        paint_status(canvas, heist.gallery, news if pygame.time.get_ticks() < news_until else "")
        view = canvas.get_rect().fit(overlay.game_area(screen))
        screen.fill(NIGHT)
        screen.blit(canvas if view.size == SIZE else pygame.transform.smoothscale(canvas, view.size), view)
        overlay.draw(screen, heist.agents)
        if studio:
            studio.update(heist.agents, picture=canvas)
        pygame.display.flip()


if __name__ == "__main__":
    main("--studio" in sys.argv)
