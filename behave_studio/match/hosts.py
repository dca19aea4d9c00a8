"""From a host to the game that it plays."""

import pkgutil

from behave_studio.host import Host
from behave_studio.match.game import Game, WrongCallError


def game_of(host: Host) -> Game:
    if host.game is None:
        raise WrongCallError(f"the host `{host.name}` has no game to play: its Host was given no `game`")
    try:
        game_class = pkgutil.resolve_name(host.game)
    except (ImportError, AttributeError, ValueError) as error:
        raise WrongCallError(f"cannot import the game `{host.game}`: {error}") from error
    game: Game = game_class()
    return game
