"""The rules file, and the figures that no file changes."""

from typing import Literal

from pydantic import Field

from behave_studio.plugin import DataModel, Seconds

TICKS_PER_SECOND = 60
CELL = 2.0
"""The side of a map tile, in ant lengths."""
FORESIGHT = 4.0
"""How far ahead a creature notices a rock."""
REACH = 1.8
"""How near a creature must be to take or bite something."""


def ticks(seconds: float) -> int:
    return max(1, round(seconds * TICKS_PER_SECOND))


class Rules(DataModel):
    """The rules of the ant colony. Lengths are in ant lengths."""

    format: int = Field(default=1, ge=1, le=1)
    """The version of this file's format."""
    host: Literal["ants"] = "ants"
    """Tells editors whose file this is."""
    round_time: Seconds = Field(default=120, gt=0, le=3600)
    """The spiders win if the ants have not reached the level's goal by then."""
    ant_speed: float = Field(default=4, gt=0, le=10)
    """Lengths a second."""
    laden_pace: float = Field(default=0.75, gt=0, le=1)
    """The share of its speed that an ant keeps while it carries something."""
    spider_speed: float = Field(default=4.5, gt=0, le=10)
    """Lengths a second."""
    sight: float = Field(default=7, ge=2, le=30)
    """How far ants and spiders see."""
    earshot: float = Field(default=12, ge=0, le=50)
    """How far an alarm carries."""
    ant_health: int = Field(default=2, ge=1, le=1000)
    """The bites that kill an ant."""
    spider_health: int = Field(default=10, ge=1, le=1000)
    """The bites that kill a spider."""
    bite_time: Seconds = Field(default=0.8, gt=0, le=60)
    """The least time between two bites by one creature."""
    healing_time: Seconds = Field(default=2, gt=0, le=3600)
    """How long a spider takes to get over one bite."""
    spider_return: Seconds = Field(default=10, gt=0, le=3600)
    """How long after one of the level's spiders dies another comes in from the edge."""
    leaf_pieces: int = Field(default=8, ge=1, le=1000)
    """The trips that it takes to carry a leaf away. Each piece is worth 1 food."""
    body_worth: int = Field(default=5, ge=0, le=1000)
    """The food that a dead spider is worth."""
    scent_time: Seconds = Field(default=15, gt=0, le=3600)
    """How long the strongest scent takes to fade."""
    think_rate: float = Field(default=6, ge=3, le=60)
    """Decisions a second for an ant. One that is far from the nest and sees no spider makes half as many."""
