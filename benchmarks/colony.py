"""Ant colonies of any size."""

import math

from behave_ants import host
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from behave_studio.plugin import Source


def new_match(level: Source | None = None) -> Match:
    game = game_of(host)
    bundled, rules = game.stage(len(game.roles), "meadow", None)
    return Match(game, take_seats(game.roles, host), seed=1, stage=(level or bundled, rules))


def scaled_level(ants: int) -> Source:
    """As dense in ants, spiders and leaves as the bundled level of 500, so that only the number differs."""
    scale = math.sqrt(ants / 500)
    width, height = 128 * scale, 96 * scale
    text = (
        f"size: [{width}, {height}]\nnest: {{at: [{width / 2}, {height / 2}], radius: {6 * scale}}}\n"
        f"rocks: [{{at: [{width / 4}, {height / 4}], radius: {5 * scale}}}]\n"
        f"ants: {ants}\nspiders: {round(ants * 8 / 500)}\nleaves: {round(ants * 40 / 500)}\ngoal: 1000000\n"
    )
    return Source(f"{ants}.yaml", text)
