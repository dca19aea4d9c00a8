"""Where items come from, and what they do."""

from behave_bomberman.rules.board import Terrain, cells_of, mask_of
from behave_bomberman.rules.pieces import EventKind, Player
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.settings import Item


def bury(round: Round) -> None:
    certain = round.board.marked(Terrain.ITEM_BRICK)
    for cell in cells_of(round.board.bricks):
        if (certain >> cell & 1 or round.random.chance(round.rules.item_chance)) and (
            item := _any_item(round)
        ):
            round.buried[cell] = item


def place(round: Round, cell: int, item: Item) -> None:
    round.items[cell] = item
    round.record(EventKind.ITEM_APPEARED, cell, item=item)


def pick_up(round: Round, player: Player) -> None:
    player.points += round.points_at(player.cell)
    round.coin_points.pop(player.cell, None)
    item = round.items.pop(player.cell)
    if item is not Item.COIN:
        player.taken.append(item)
    _improve(round, player, item)
    round.record(EventKind.ITEM_TAKEN, player.cell, player.seat, item)


def open_gift(round: Round, player: Player) -> None:
    """Improve an ability that has an item under these rules, and can still get better."""
    rules = round.rules
    has_room = {
        Item.SPEED: player.speed < round.timing.max_speed,
        Item.REACH: player.reach < rules.max_reach,
        Item.BOMB: player.bombs < rules.max_bombs,
        Item.KICK: not player.can_kick,
        Item.THROW: not player.can_throw,
    }
    if options := [item for item, room in has_room.items() if room and rules.items.get(item)]:
        _improve(round, player, round.random.pick(options))


def scatter(round: Round, player: Player) -> None:
    player.gifts = 0
    for item in player.taken:
        _drop_anywhere(round, item)


def rain(round: Round) -> None:
    start, every = round.timing.item_rain, round.timing.item_rain_every
    due = start is not None and round.tick >= start and (round.tick - start) % every == 0
    if due and (item := _any_item(round)):
        _drop_anywhere(round, item)


def _any_item(round: Round) -> Item | None:
    # In a fixed order, so that the order of a file's keys does not change the round.
    return round.random.weighted({item: round.rules.items.get(item, 0) for item in Item})


def _drop_anywhere(round: Round, item: Item) -> None:
    taken = mask_of([*round.items, *round.bombs, *(player.cell for player in round.living)])
    if free := round.board.floor & ~taken & ~round.burning:
        place(round, round.random.pick(list(cells_of(free))), item)


def _improve(round: Round, player: Player, item: Item) -> None:
    match item:
        case Item.SPEED:
            player.speed = _raised(player.speed, round.timing.speed_step, round.timing.max_speed)
        case Item.REACH:
            player.reach = _raised(player.reach, 1, round.rules.max_reach)
        case Item.BOMB:
            player.bombs = _raised(player.bombs, 1, round.rules.max_bombs)
        case Item.KICK:
            player.can_kick = True
        case Item.THROW:
            player.can_throw = True
        case Item.GIFT:
            player.gifts += 1


def _raised(value: int, step: int, most: int) -> int:
    """A player who starts above the limit loses nothing."""
    return max(value, min(value + step, most))
