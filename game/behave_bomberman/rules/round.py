"""The state of one round. `simulation.step` advances it; everything else only reads."""

from collections.abc import Sequence

from behave_bomberman.rules.board import Board
from behave_bomberman.rules.board_text import Spots
from behave_bomberman.rules.pieces import (
    Blast,
    Bomb,
    Corner,
    EventKind,
    Handling,
    Outcome,
    Player,
    RoundEvent,
    Speech,
)
from behave_bomberman.rules.seeded_random import SeededRandom
from behave_bomberman.rules.settings import Item, Rules, Timing


class Round:
    """A step adds 1 to `tick`, and then, in this order:

    1. flames and crumbling bricks whose end is this tick go;
    2. players lay and throw bombs (one laid now explodes at `tick + timing.fuse`), then move and kick;
    3. bombs slide and land, walls close, and items rain;
    4. bombs that are due, or in flames, explode, and those whose pause is over are given back;
    5. players whose `cell` is burning lose a life, and those who live take the item there.

    Flames pass over items, bombs and players. A brick that is hit stays a wall, to players and to flames,
    for `timing.flame` ticks, or under `bricks_vanish` until the end of part 4.
    """

    def __init__(
        self,
        board: Board,
        rules: Rules,
        players: Sequence[Player],
        random: SeededRandom,
        level_name: str = "",
        spots: Spots | None = None,
    ) -> None:
        self.board = board
        self.rules = rules
        self.timing = Timing.of(rules)
        self.random = random
        self.level_name = level_name
        self.spots = spots or {}
        """The level's tactical spots, by name."""
        self.number = 1
        """Which round of the match this is."""
        self.tick = 0
        self.revision = 0
        """Changes on each event, and with any wall, bomb, flame or item; not with time or walking."""

        self.players = tuple(players)
        self.has_teams = any(player.team is not None for player in players)
        self.living = self.players
        """A new tuple after each death."""
        self.bombs: dict[int, Bomb] = {}
        """Those on the ground, still or sliding, by cell."""
        self.bombs_made = 0
        self.handled: dict[int, Handling] = {}
        """By bomb id. It only explains deaths, so it is no part of the state's hash."""
        self.flying: list[Bomb] = []
        """Thrown bombs. Each lands on its `cell` at `arrives_at`, and does not block or explode before."""
        self.blasts: list[Blast] = []
        self.burning = 0
        """The mask of all `blasts`."""
        self.crumbling: dict[int, int] = {}
        """For each brick that has been hit, the tick on which it becomes floor."""
        self.items: dict[int, Item] = {}
        self.coin_points: dict[int, int] = {}
        """By cell, for the coins that have a worth of their own."""
        self.has_points = bool(rules.items.get(Item.COIN)) or any(player.points for player in players)
        """There are coins in this round, or have been."""
        self.buried: dict[int, Item] = {}
        """What is under the bricks. No bot or view may read this."""
        self.closing: list[tuple[int, int]] = []
        """(tick, cell) of each wall that sudden death has still to drop, soonest first."""
        self.walls_from: Corner = "top left"
        self.walls_closed = 0

        self.speech: dict[int, Speech] = {}
        """What each seat last said. Bots write it, and only views read it: it is in no hash."""
        self.events: list[RoundEvent] = []
        """Those of the last step."""
        self.outcome: Outcome | None = None

    @property
    def ticks_left(self) -> int:
        left = self.timing.round - (self.outcome.tick if self.outcome else self.tick)
        return left if left > 0 else 0

    @property
    def in_sudden_death(self) -> bool:
        return (
            self.timing.sudden_death is not None
            and self.timing.round - self.ticks_left >= self.timing.sudden_death
        )

    @property
    def flame_stops(self) -> int:
        """The `stops` for `Board.blast`, as things stand."""
        return 0 if self.rules.flames_through_bricks else self.board.bricks

    @property
    def flammable_items(self) -> list[int]:
        """The cells of all but the coins."""
        return [cell for cell, item in self.items.items() if item is not Item.COIN]

    def points_at(self, cell: int) -> int:
        is_coin = self.items.get(cell) is Item.COIN
        return self.coin_points.get(cell, self.rules.coin_points) if is_coin else 0

    def record(
        self,
        kind: EventKind,
        cell: int,
        seat: int | None = None,
        item: Item | None = None,
        by: int | None = None,
    ) -> None:
        self.events.append(RoundEvent(kind, cell, seat, item, by))
        self.revision += 1

    def flames_hurt(self, owner: int | None, victim: Player) -> bool:
        """False for an ally's, if there is no friendly fire."""
        return owner is None or self.rules.friendly_fire or not victim.is_ally_of(self.players[owner])

    def is_clear(self, cell: int) -> bool:
        """No wall and no bomb is there."""
        return not self.board.walls >> cell & 1 and cell not in self.bombs

    def has_player(self, cell: int) -> bool:
        return any(player.cell == cell for player in self.living)

    def can_enter(self, cell: int) -> bool:
        """A player on a neighbouring tile may walk there."""
        if cell in self.bombs or self.board.walls >> cell & 1:
            return False
        return not (self.rules.players_block and self.has_player(cell))

    def can_slide_to(self, cell: int) -> bool:
        """A player who can kick does so by walking into a bomb, if this holds for the cell beyond it."""
        return self.is_clear(cell) and not self.has_player(cell)

    def landing(self, cell: int, direction: int) -> int | None:
        """Where a bomb thrown from `cell` comes down, or None if it has nowhere to go."""
        board, step = self.board, self.board.steps[direction]
        path = []
        for along in range(cell + step, cell + step * (self.rules.throw_distance + 1), step):
            if board.walls >> along & 1:
                # Beyond the edge lies the opposite edge, which is solid, or no cell at all.
                if along + step >= 0 and board.floor >> (along + step) & 1:
                    path.append(along + step)
                break
            path.append(along)
        return next((along for along in reversed(path) if along not in self.bombs), None)
