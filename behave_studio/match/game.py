"""What a game implements so that `behave-studio` can play, test and debug it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from behave_studio.language.source import Source
from behave_studio.spatial.grid import Tile

if TYPE_CHECKING:
    import pygame

Command = Any
"""One actor's input for one tick, as plain JSON data."""


class WrongCallError(ValueError):
    """The game cannot be set up as asked, such as with too many seats or a level that does not exist."""


class Mistake(NamedTuple):
    """`path` leads to a value; `line` and `column` count from 0 inside it, if it is text of several lines."""

    path: tuple[str | int, ...]
    code: str
    message: str
    help: str = ""
    line: int | None = None
    column: int = 0

    def __str__(self) -> str:
        where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        if self.line is not None:
            where += f", line {self.line + 1}, column {self.column + 1}"
        return f"position{where}: {self.message}" + (f" ({self.help})" if self.help else "")


class PositionError(WrongCallError):
    """A described position has mistakes. A scenario test reports each at its own line."""

    def __init__(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = tuple(mistakes)
        super().__init__(self.mistakes)

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


@dataclass(frozen=True)
class Setup:
    """All that decides a round, apart from the commands. Plain data, so that it can be recorded."""

    names: tuple[str, ...]
    """One for each seat."""
    seed: int
    level: Source
    rules: Source
    carried: Any = None
    """The last round's `Result.carried`, in a match of several."""
    _: KW_ONLY
    teams: tuple[int, ...] = ()
    """A number for each seat, or none at all in a match without teams."""
    people: frozenset[int] = frozenset()
    """The seats that people play."""
    params: tuple[Mapping[str, Any], ...] = ()
    """For each seat, its bot's values of the host's `seat_params`, as its file and preset set them."""


class Actor(NamedTuple):
    """Something that a person or an agent controls. All the actors of one seat run the same behaviour."""

    id: int
    seat: int
    body: Any


class Turn(NamedTuple):
    """An actor that must decide now, and the events (name, fields) to send it first."""

    actor: int
    events: Sequence[tuple[str, Mapping[str, Any]]] = ()


class Happening(NamedTuple):
    """Something for timelines and tests: the kind "death", or one of the game's own, such as "bomb"."""

    kind: str
    actor: int | None = None


class Death(Happening):
    """A death that says why. It still equals, and unpacks as, the pair `Happening("death", actor)`."""

    cause: str = "unknown"
    """A short kind to group deaths by, with no names or numbers in it, such as "thrown bomb"."""
    words: str = "died"
    """Follows the victim's name: "killed by a bomb that raider threw at 23.4 s"."""
    killer: int | None = None
    """An actor, which may be the victim."""
    tile: Tile | None = None

    def __new__(
        cls,
        actor: int | None,
        cause: str = "",
        *,
        words: str = "",
        killer: int | None = None,
        tile: Tile | None = None,
    ) -> "Death":
        death = super().__new__(cls, "death", actor)
        death.cause = cause or cls.cause
        death.words = words or (f"died ({cause})" if cause else cls.words)
        death.killer, death.tile = killer, tile
        return death

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.actor,)


def deaths_among(happenings: Iterable[Happening]) -> list[Death]:
    """A plain `Happening("death", actor)` becomes a `Death` whose cause is unknown."""
    return [
        each if isinstance(each, Death) else Death(each.actor) for each in happenings if each.kind == "death"
    ]


class Outlook(NamedTuple):
    """The game's own judgement of an actor's position, from the optional `World.outlook`."""

    can_escape: bool
    """Some way of playing gets it through the dangers that there are now."""
    doing: str = ""
    """What it did in the last step, to follow "while it": "waited in a dead end"."""


@dataclass(frozen=True)
class Result:
    winner: int | None
    """A seat, or None for a draw."""
    drawn: frozenset[int]
    """The seats that share a draw. The others lost."""
    counters: tuple[Mapping[str, float], ...]
    """The game's own figures for each seat, such as kills."""
    _: KW_ONLY
    notable: tuple[tuple[int, str], ...] = ()
    """(seat, what happened), where that makes the round worth watching."""
    carried: Any = None
    allies: frozenset[int] = frozenset()
    """The seats that win along with the winner."""

    @property
    def winners(self) -> frozenset[int]:
        return frozenset() if self.winner is None else self.allies | {self.winner}


class World(Protocol):
    """One round. The same Setup and commands always give the same states, with or without agents.

    It may also have `notices(actor)`: more events for that actor's turn, for a behaviour that names them.
    That is asked again once the actor has gone, and its agent then decides a last time if it names one.

    Three more members are optional:

    - `describe() -> Mapping`: this tick as a position, in which every actor keeps its id and seat.
    - `outlook(actor) -> Outlook`, for a living actor.
    - `checkpoint_constants() -> Iterable`: its large objects that never change. Having it lets the debugger
      take checkpoints, which copy all else that the world and its bots hold.
    """

    @property
    def tick(self) -> int: ...

    def actors(self) -> Sequence[Actor]:
        """The living actors. Return the same object until one is added or removed."""

    def turns(self, bots: Collection[int]) -> Iterable[Turn]:
        """Which of these actors decide before the next step. A turn clears that actor's last command."""

    def commands(self) -> dict[int, Command]:
        """What the bots' decisions ask of the next step, by actor."""

    def step(self, commands: Mapping[int, Command]) -> Sequence[Happening]:
        """A window steps on after the result, with no commands, so that the ending plays out."""

    def result(self) -> Result | None: ...

    def counters(self) -> Sequence[Mapping[str, float]]:
        """`Result.counters` as they stand, for scenario tests and `MatchWindow.counters`."""

    def state_hash(self) -> str: ...

    def snapshot(self) -> Any:
        """A cheap, immutable picture of this tick, for `View.draw` now or after a rewind."""


class View(Protocol):
    """Draws snapshots and reads people's input. Places refer to the last `draw`."""

    def draw(
        self, surface: "pygame.Surface", area: "pygame.Rect", snapshot: Any, previous: Any, blend: float
    ) -> None:
        """Fill `area` with the moment that lies `blend` (0 to 1) of the way from `previous` to `snapshot`."""

    def board_rect(self) -> "pygame.Rect":
        """The field of play, without any panel beside it."""

    def tile_rect(self, tile: Tile) -> "pygame.Rect": ...

    def actor_rects(self) -> Mapping[int, "pygame.Rect"]: ...

    def colour(self, seat: int) -> tuple[int, int, int]: ...

    def handle(self, event: "pygame.Event") -> bool:
        """Take an input event; true if it was one of the game's controls."""

    def command(self, person: int, actor: int) -> Command:
        """What the nth person, who controls that actor, asks of the next step."""

    def keys(self, person: int) -> Sequence[tuple[str, str]]:
        """(key, what it does), for the list on screen."""

    def announce(self, happenings: Sequence[Happening]) -> None:
        """Called after each live step, for sound."""


class Game(Protocol):
    """Subclass it: `roles`, `teams_in` and `open_menus` may then be left out."""

    ticks_per_second: int
    default_seats: Sequence[str]
    """Bundled bots, and "human", for `play` with no arguments."""
    understudy: str
    """The bundled bot that takes a person's seat when there is no display."""
    happenings: Collection[str]
    """Every `Happening.kind` that it reports."""
    roles: Sequence[str] = ()
    """If its seats are not alike: the bundled bot that plays each, unless the user gives another."""

    def stage(self, seats: int, level: str | None, rules: str | None) -> tuple[Source, Source]:
        """The checked text for `--level` and `--rules`. Raises WrongCallError or BehaviourError."""

    def new_world(self, setup: Setup) -> World: ...

    def position(self, description: Mapping[str, Any], seed: int) -> World:
        """A round already under way, from a plain description, as in a scenario test.

        Its numbers and booleans may come as text. Raises PositionError.
        """

    def teams_in(self, description: Mapping[str, Any]) -> Sequence[int | None]:
        """The team that a position gives each of its first seats, or None. Raises PositionError."""
        return ()

    def schemas(self) -> Mapping[str, dict[str, Any]]:
        """The JSON Schemas of its "level" and "rules" files, and of a "position"."""

    def view(self, people: int = 1) -> View:
        """With controls for that many people. Only this and `open_menus` may import pygame."""

    def open_menus(self) -> None:
        """Show the game's own menus until the user quits. Only the default host's game is asked to."""
        raise WrongCallError("this game has no menus")
