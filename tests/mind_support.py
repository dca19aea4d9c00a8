"""Positions for the bots' tests, and a way to call the host's words as the runtime would."""

from random import Random

from behave_bomberman import host
from behave_bomberman.game import BombermanGame

WAYS = ["up", "right", "down", "left"]


class Notes:
    """A Context that keeps what it is told."""

    traced = True
    dt = 0.0

    def __init__(self):
        self.time, self.random, self.reasons, self.sketches = 0.0, Random(0), [], {}

    def because(self, reason):
        self.reasons.append(reason)

    def sketch(self, kind, tiles):
        self.sketches[kind] = list(tiles)


class Scene:
    """A described position, seen by player 1. Everyone else stands still."""

    def __init__(self, board, **described):
        self.world = BombermanGame().position({"board": "\n".join(board.split()), **described}, seed=0)
        self.round, self.me, self.notes = self.world.round, self.world.actors()[0].body, Notes()
        self.player = self.round.players[0]
        self.heard = [event for turn in self.world.turns([0]) for event in turn.events]

    @property
    def tile(self):
        return self.round.board.tile(self.player.cell)

    def sense(self, name, /, **arguments):
        return self._call(host.senses[name], arguments)

    def layer(self, name):
        return host.layers[name].function(self.me)

    def start(self, name, **arguments):
        return self._call(host.actions[name], arguments)

    def act(self, name, **arguments):
        """Run an action to its end. None if the player died or the round ended first."""
        running = self.start(name, **arguments)
        if isinstance(running, bool):
            return running
        try:
            while True:
                next(running)
                if not self.next_turn():
                    return None
        except StopIteration as end:
            return end.value

    def next_turn(self, others=None):
        while not self.round.outcome and self.player.alive:
            self.world.step(self.world.commands() | (others or {}))
            self.notes.time = self.round.tick / 30
            for turn in self.world.turns([0]):
                self.heard += turn.events
                return True
        return False

    def wait(self, seconds):
        end = self.round.tick + seconds * 30
        while self.round.tick < end and self.next_turn():
            pass

    def _call(self, word, arguments):
        context = {word.context_parameter: self.notes} if word.context_parameter else {}
        return word.function(self.me, **context, **arguments)


def random_position(seed, *, moving_bombs):
    """A small, crowded board under random rules. Player 2 is out of reach, so that the round goes on."""
    random = Random(seed)
    inner = [(x, y) for y in range(1, 6) for x in range(1, 8)]
    marks = dict(zip(inner, random.choices(".#+%", [14, 2, 3, 1], k=len(inner)), strict=True))
    start, *tiles = random.sample(inner, 7)
    marks |= dict.fromkeys(tiles, ".") | {start: "1", (10, 1): "2"}
    slides = [None, None, *WAYS] if moving_bombs else [None]
    return {
        "board": "\n".join("".join(marks.get((x, y), "#") for x in range(12)) for y in range(7)),
        "bombs": [
            {
                "at": at,
                "fuse": random.randint(1, 60) / 30,
                "reach": random.randint(1, 5),
                "sliding": random.choice(slides),
            }
            for at in tiles[: random.randint(1, 5)]
        ],
        "flames": [{"at": random.choice(tiles)}] * random.randint(0, 1),
        "rules": {
            "speed": random.choice([2, 3.5, 4, 4.5, 6.5, 8, 14]),
            "reach": random.randint(1, 4),
            "bombs": 3,
            "fuse": random.choice([0.6, 1, 2.5]),
            "flame_time": random.choice([0.04, 0.2, 0.5]),
            "slide_speed": random.choice([3, 10, 30]),
            "chain_reactions": random.random() < 0.7,
            "flames_through_bricks": random.random() < 0.3,
            "can_kick": moving_bombs,
            "can_throw": moving_bombs,
            "item_chance": 0.8,
            "sudden_death": "off",
            "bricks_vanish": random.random() < 0.3,
            "bomb_pause": random.choice([0, 0, 0.4]),
        },
    }
