"""Sheep with YAML minds. The mouse is the dog, and Space adds a sheep. Edit sheep.yaml as it runs."""

from collections.abc import Iterator
from pathlib import Path

import pygame
from pygame import Vector2

from behave_studio import Agent, Context, Host, Overlay, Watcher, load, plugin

host = Host("meadow")
field = pygame.Rect(16, 16, 760, 620)
dog = Vector2(90, 90)  # like each sheep, it is just a place on the screen
WOOL = [(round(x), round(y), 9) for x, y in (Vector2(12, 0).rotate(angle) for angle in range(0, 360, 45))]
SHEEP = {"ivory": WOOL, "gray22": [(0, 2, 9), (-10, -3, 4), (10, -3, 4)], "white": [(-3, 1, 2), (3, 1, 2)]}
DOG = {"peru": [(0, 0, 15)], "saddlebrown": [(-14, -7, 7), (14, -7, 7)], "wheat": [(0, 7, 8)]}
DOG["black"] = [(-5, -3, 2), (5, -3, 2), (0, 5, 3)]


@host.sense
def dog_distance(me: Vector2) -> float:
    """Pixels to the dog."""
    return me.distance_to(dog)


@host.action
def amble(me: Vector2, context: Context, speed: float = 30) -> Iterator[None]:
    """Walk to some spot in the field."""
    spot = Vector2(context.random.uniform(80, 710), context.random.uniform(80, 570))
    while me != spot:
        me.move_towards_ip(spot, speed * context.dt)
        yield


@host.action
def bolt(me: Vector2, context: Context, speed: float = 150) -> None:
    """Take one stride away from the dog."""
    me.move_towards_ip(dog, -speed * context.dt)


def draw(screen: pygame.Surface, at: Vector2, look: dict[str, list[tuple[int, int, int]]]) -> None:
    for colour, circles in look.items():
        for x, y, radius in circles:
            pygame.draw.aacircle(screen, colour, (at.x + x, at.y + y), radius)


def main() -> None:
    pygame.init()
    screen, clock, now = plugin.open_window((1280, 720)), pygame.Clock(), 0.0
    sheep = load(Path(__file__).with_name("sheep.yaml"), host)
    flock = [Agent(sheep, Vector2(190, 0).rotate(72 * n) + field.center, seed=n) for n in range(5)]
    watcher = Watcher()
    overlay = Overlay(watcher, body_rect=lambda me: (me.x - 20, me.y - 20, 40, 40))
    while True:
        seconds = clock.tick(60) / 1000
        for event in (event for event in pygame.event.get() if not overlay.handle(event)):
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEMOTION and not overlay.is_paused:
                dog.update(event.pos)
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
                n = pygame.time.get_ticks()
                flock.append(Agent(sheep, Vector2(80, 0).rotate(n) + field.center, seed=n))
        watcher.update(flock)
        if not overlay.is_paused:
            now += seconds
            for agent in flock:
                agent.tick(now)
            flock = [agent for agent in flock if field.collidepoint(agent.body)]  # the rest have got away
        screen.fill("#1d3324")
        pygame.draw.rect(screen, "#5a9e58", field, border_radius=28)
        for at, look in [*((agent.body, SHEEP) for agent in flock), (dog, DOG)]:
            draw(screen, at, look)
        overlay.draw(screen, flock)
        pygame.display.flip()


if __name__ == "__main__":
    main()
