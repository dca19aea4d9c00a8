"""What the page asks of a comparison or an arena. It is apart from the jobs, which are slow to import."""

from typing import Literal

from pydantic import BaseModel, Field

from behave_studio.studio.server.run.setup import MatchSetup

Baseline = Literal["saved", "committed"]


class ContestRequest(BaseModel):
    setup: MatchSetup
    """Its first seat has the bot that is judged. With no seed it is 0, as for the commands."""
    rounds: int = Field(ge=1, le=100_000)
    workers: int | None = Field(None, ge=1, le=256)
    """By default one core is left for the server and the page."""
