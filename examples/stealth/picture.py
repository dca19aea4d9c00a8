"""Draws the gallery. A cone shows exactly what its guard can see."""

from collections.abc import Sequence
from functools import cache
from math import sin, tau

import gallery as rules
import pygame
from gallery import CARRIES, FLOOR, LEVEL, SOLIDS, Gallery, Mover, Point, ray
from pygame import Surface, Vector2, draw

from behave_studio import plugin

SIZE, NIGHT, GEM, SAFE, DANGER = (1280, 720), "#0b0e1a", "#6fe9ff", "#62f2a0", "#ff4d5e"
MOODS = {"patrol": ("#bfe0ff", ""), "fight": (DANGER, "!"), "search": ("#ff9440", "?")}
SUSPICIOUS = "#ffe14d", "?"
WASD = pygame.KSCAN_W, pygame.KSCAN_A, pygame.KSCAN_S, pygame.KSCAN_D


@cache
def lettering(text: str, size: int, colour: str) -> Surface:
    return pygame.Font(plugin.font_file(text, bold=True), size).render(text, True, colour)


def write(canvas: Surface, text: str, size: int, colour: str, **where: Point) -> None:
    canvas.blit(words := lettering(text, size, colour), words.get_rect(**where))


def fan(eye: Mover, reach: float, half: int) -> list[Point]:
    return [eye.at, *(ray(eye.at, eye.ahead(reach, turn)) for turn in range(-half, half + 1, 2))]


@cache
def scenery() -> tuple[Surface, Surface, Surface]:
    """The lit floor, a mask of where lamps reach, and the walls."""
    floor, light = Surface(SIZE), Surface(SIZE)
    lit, walls = Surface(SIZE, pygame.SRCALPHA), Surface(SIZE, pygame.SRCALPHA)
    floor.fill("#7d7a78")
    for x, y in ((x, y) for x in range(20, 1260, 40) for y in range(64, 700, 40)):
        floor.fill("#a9a59f" if (x // 40 + y // 40) % 2 else "#989490", (x, y, 39, 39))
    light.fill("#323a62")
    for lamp in LEVEL["lamps"]:
        draw.polygon(lit, "white", fan(Mover(at=lamp), rules.LAMP_REACH, 180)[1:])
        for reach in range(rules.LAMP_REACH, 0, -10):
            warmth = pygame.Color("#ffeec2").lerp("#a08868", reach / rules.LAMP_REACH)
            draw.polygon(light, warmth, fan(Mover(at=lamp), reach, 180)[1:])
    for solid in SOLIDS:
        light.fill("#1c2140", solid.inflate(8, 8).move(2, 4))
    floor.blit(pygame.transform.box_blur(light, 5), special_flags=pygame.BLEND_RGB_MULT)
    walls.fill(NIGHT)
    draw.rect(walls, "#4b5584", FLOOR.inflate(12, 12), border_radius=6)
    walls.fill((0, 0, 0, 0), FLOOR)
    for solid in SOLIDS:
        is_wall = min(solid.size) == 20
        draw.rect(walls, "#4b5584" if is_wall else "#47302b", solid, border_radius=3)
        draw.rect(walls, "#343c63" if is_wall else "#7a5641", solid.inflate(-8, -8), border_radius=2)
        for x in () if is_wall else range(solid.left + 14, solid.right - 6, 11):
            draw.line(walls, "#5d4034", (x, solid.top + 4), (x, solid.bottom - 5))
    return floor, lit, walls


def gem(canvas: Surface, at: Point, colour: str) -> None:
    corners = [Vector2(at) + corner for corner in ((-6, -9), (6, -9), (11, -3), (0, 11), (-11, -3))]
    draw.polygon(canvas, colour, corners)
    draw.aalines(canvas, "#e8fcff", True, [*corners, corners[2], corners[4]])


def figure(canvas: Surface, body: Mover, coat: str, hat: str, brim: str) -> None:
    parts = [(NIGHT, 0, 0, 15), (coat, 8, 90, 7), (coat, 8, -90, 7), (coat, 0, 0, 11), (brim, 5, 0, 7)]
    for colour, pixels, turn, radius in [*parts, (hat, 0, 0, 8)]:
        draw.aacircle(canvas, colour, body.ahead(pixels, turn), radius)


def paint_gallery(canvas: Surface, gallery: Gallery, states: Sequence[str]) -> None:
    (floor, lit, walls), now, glow = scenery(), gallery.now, Surface(SIZE, pygame.SRCALPHA)
    moods = list(zip(gallery.guards, (MOODS.get(state, SUSPICIOUS) for state in states), strict=True))
    for guard, (colour, _) in moods:
        draw.polygon(glow, colour + "70", fan(guard, rules.SIGHT_IN_LIGHT, rules.HALF_VIEW))
    glow.blit(lit, special_flags=pygame.BLEND_RGBA_MULT)
    for guard, (colour, _) in moods:
        draw.polygon(glow, colour + "70", cone := fan(guard, rules.SIGHT_IN_SHADE, rules.HALF_VIEW))
        draw.aalines(glow, colour, True, cone)
    for time, noise in gallery.noises:
        spread = min(1, (now - time) / 0.7)
        draw.circle(glow, (255, 255, 255, int(220 - 200 * spread)), noise.at, CARRIES[noise.kind] * spread, 2)
    canvas.blits([(floor, (0, 0)), (glow, (0, 0)), (walls, (0, 0))])
    draw.aacircle(canvas, SAFE, LEVEL["door"], 32 if gallery.gems else 34 + 4 * sin(now * 8), 3)
    write(canvas, "EXIT", 15, SAFE, center=LEVEL["door"])
    for x, y in LEVEL["gems"]:
        draw.rect(canvas, "#5a1f3c", (x - 16, y - 16, 32, 32), border_radius=7)
    for x, y in gallery.gems:
        gem(canvas, (x, y + 2 * sin(now * 3)), GEM)
    for coin in (spot for spot in gallery.litter if spot.kind == "coin"):
        draw.aacircle(canvas, "gold", coin.at, 5)
    figure(canvas, gallery.thief, DANGER if now - gallery.hurt_at < 0.5 else SAFE, "#14352b", "#f2d2b0")
    for guard, (colour, sign) in moods:
        if guard.aimed_at == now:
            draw.aaline(canvas, DANGER, guard.at, ray(guard.at, guard.ahead(300)), 2)
        figure(canvas, guard, "#4c74d9", "#22336e", colour)
        write(canvas, sign, 26, colour, center=(guard.at[0], guard.at[1] - 32))
    if 0 < gallery.unlocked < 1:
        draw.arc(canvas, GEM, (Vector2(gallery.thief.at) - (26, 26), (52, 52)), 0, tau * gallery.unlocked, 5)
    for dart in gallery.darts:
        draw.aaline(canvas, "white", dart.at, dart.ahead(-14), 3)


def paint_status(canvas: Surface, gallery: Gallery, news: str) -> None:
    """The strip along the top, and the end of the game."""
    for number in range(len(LEVEL["gems"])):
        gem(canvas, (36 + 30 * number, 30), GEM if number < len(LEVEL["gems"]) - len(gallery.gems) else NIGHT)
    meters = ("LIVES", gallery.lives, DANGER, 170), ("COINS", gallery.coins, "gold", 300)
    for label, count, colour, x in meters:
        write(canvas, label, 13, "#8d97c4", midleft=(x, 30))
        for number in range(3):
            draw.aacircle(canvas, colour, (x + 56 + 19 * number, 30), 7, 0 if number < count else 1)
    goal = "Stand by each gem to steal it. Shade hides you." if gallery.gems else "Now get to the exit!"
    write(canvas, news or goal, 18, "white", midright=(1260, 20))
    move = "".join(plugin.key_name(plugin.key_position(pygame.Event(0, scancode=key))) for key in WASD)
    keys = f"{move} sneak     Shift run     Space throw a coin     F5 save     F9 load"
    write(canvas, keys, 13, "#8d97c4", midright=(1260, 44))
    if gallery.is_over:
        canvas.fill("#606060", special_flags=pygame.BLEND_RGB_MULT)
        title = f"Away in {gallery.now:.0f} seconds" if gallery.is_won else "Caught"
        write(canvas, title, 64, SAFE if gallery.is_won else DANGER, center=(640, 330))
        write(canvas, "Enter plays again.  F9 loads.", 20, "white", center=(640, 400))
