"""The level and the rules. Nothing here decides what a guard does."""

import tomllib
from math import dist
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel
from pygame import Rect, Vector2

from behave_studio.navigation import NavMesh, VisibilityGraph

Point = tuple[float, float]
LEVEL = tomllib.loads(Path(__file__).with_name("level.toml").read_text(encoding="utf-8"))
FLOOR, SOLIDS = Rect(LEVEL["floor"]), [Rect(each) for each in LEVEL["walls"] + LEVEL["crates"]]
LAMP_REACH, SIGHT_IN_SHADE, SIGHT_IN_LIGHT, HALF_VIEW = 150, 125, 330, 38
CARRIES = {"footsteps": 210, "coin": 240, "theft": 260}
OUTLINE, *OBSTACLES = ([r.topleft, r.topright, r.bottomright, r.bottomleft] for r in (FLOOR, *SOLIDS))
MESH, SIGHT = NavMesh(OUTLINE, OBSTACLES, radius=13), VisibilityGraph(OUTLINE, OBSTACLES)


class Spot(NamedTuple):
    """A place, and what is there."""

    kind: Literal["thief", "footsteps", "coin", "theft", "post", "nook"]
    at: Point

    def __str__(self) -> str:
        return f"{self.kind} at {self.at[0]:.0f}, {self.at[1]:.0f}"

    @property
    def is_lit(self) -> bool:
        near = (lamp for lamp in LEVEL["lamps"] if dist(lamp, self.at) < LAMP_REACH)
        return any(SIGHT.line_of_sight(lamp, self.at) for lamp in near)


class Mover(BaseModel):
    at: Point
    facing: float = 0
    aimed_at: float = -1

    def ahead(self, pixels: float, turn: float = 0) -> Point:
        x, y = Vector2(pixels, 0).rotate(self.facing + turn) + self.at
        return x, y

    def angle_to(self, point: Point) -> float:
        return ((Vector2(point) - self.at).as_polar()[1] - self.facing + 180) % 360 - 180

    def turn_to(self, point: Point, seconds: float) -> None:
        self.facing += self.angle_to(point) * min(1, 9 * seconds)

    def sees(self, spot: Spot) -> bool:
        away = dist(self.at, spot.at)
        is_ahead = away < 26 or abs(self.angle_to(spot.at)) < HALF_VIEW
        is_near = away < SIGHT_IN_SHADE or (away < SIGHT_IN_LIGHT and spot.is_lit)
        return is_ahead and is_near and SIGHT.line_of_sight(self.at, spot.at)


def ray(start: Point, end: Point) -> Point:
    """As far along the line as the first wall allows."""
    hits = (line[0] for solid in SOLIDS if (line := solid.clipline(start, end)))
    return min(hits, key=Vector2(start).distance_squared_to, default=end)


class Gallery(BaseModel):
    """All that changes in a game, apart from the guards' minds."""

    now: float = 0
    thief: Mover = Mover(at=LEVEL["door"])
    guards: list[Mover] = [Mover(at=beat[0], facing=90) for beat in LEVEL["beats"]]
    darts: list[Mover] = []
    gems: list[Point] = [(x, y) for x, y in LEVEL["gems"]]
    litter: list[Spot] = []
    noises: list[tuple[float, Spot]] = []
    coins: int = 3
    lives: int = 3
    hurt_at: float = -9
    unlocked: float = 0
    """How much of the lock beside the thief has been picked, up to 1."""

    @property
    def is_won(self) -> bool:
        return not self.gems and dist(LEVEL["door"], self.thief.at) < 34

    @property
    def is_over(self) -> bool:
        return self.is_won or self.lives < 1

    def throw_coin(self) -> None:
        if self.coins and not self.is_over:
            self.coins -= 1
            landing = Vector2(ray(self.thief.at, self.thief.ahead(230))).move_towards(self.thief.at, 8)
            self._drop(Spot("coin", MESH.nearest((landing.x, landing.y))))

    def _drop(self, spot: Spot) -> None:
        self.litter.append(spot)
        self.noises.append((self.now, spot))

    def step(self, seconds: float, way: Vector2, is_running: bool) -> None:
        self.now += seconds
        thief = self.thief
        self.noises = [(time, spot) for time, spot in self.noises if self.now - time < 0.7]
        if way:
            wanted = way.normalize() * (175 if is_running else 110) * seconds + thief.at
            thief.turn_to((wanted.x, wanted.y), seconds * 2)
            thief.at = MESH.nearest((wanted.x, wanted.y))
            if is_running and all(self.now - time > 0.3 for time, _ in self.noises):
                self.noises.append((self.now, Spot("footsteps", thief.at)))
        gem = next((gem for gem in self.gems if dist(thief.at, gem) < 34), None)
        self.unlocked = self.unlocked + seconds / 1.5 if gem else 0
        if gem and self.unlocked >= 1:
            self.gems.remove(gem)
            self._drop(Spot("theft", gem))
        for coin in [spot for spot in self.litter if spot.kind == "coin" and dist(thief.at, spot.at) < 20]:
            self.litter.remove(coin)
            self.coins += 1
        for dart in self.darts:
            dart.at = dart.ahead(520 * seconds)
            if dist(thief.at, dart.at) < 16 and self.now - self.hurt_at > 1.5:
                self.lives, self.hurt_at = self.lives - 1, self.now
        self.darts = [dart for dart in self.darts if SIGHT.line_of_sight(dart.at, dart.ahead(26))]
