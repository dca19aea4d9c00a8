"""Bomberman, as a host for Behave Studio."""

from typing import TYPE_CHECKING

from behave_bomberman.mind import host

if TYPE_CHECKING:
    from behave_bomberman.bot import Bot

__all__ = ["Bot", "host"]


def __getattr__(name: str) -> object:
    # Checking a file needs only `host`, so the runtime is loaded when a Bot is first asked for.
    if name == "Bot":
        from behave_bomberman.bot import Bot

        return Bot
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
