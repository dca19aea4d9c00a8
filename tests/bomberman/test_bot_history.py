"""What `Bot` works out from one position to the next."""

from collections import Counter

import pytest

from behave_bomberman import Bot, host
from behave_bomberman.game import BombermanGame
from behave_bomberman.rules.commands import RIGHT, STAY
from behave_studio import Agent, Team
from behave_studio.language.source import Source
from behave_studio.match.match import Match
from behave_studio.match.seats import take_seats
from mind_support import Scene
from rules_support import walled

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0), "stay": (0, 0)}


@pytest.fixture
def heard(monkeypatch):
    """By agent, what it was sent, with seats for players and (x, y) for tiles."""
    sent, send = {}, Agent.send

    def listen(agent, event, /, **fields):
        facts = [getattr(fields.get(key), "seat", None) for key in ("who", "killer")]
        sent.setdefault(agent, []).append((event, *facts, "where" in fields and fields["where"].xy))
        send(agent, event, **fields)

    monkeypatch.setattr(Agent, "send", listen)
    return sent


def written(folder, text):
    (file := folder / "bot.yaml").write_text(f"host: bomberman\n{text}", encoding="utf-8")
    return file


@pytest.mark.parametrize("seed", range(2))
def test_a_bot_hears_from_a_matchs_positions_what_a_player_in_it_hears(tmp_path, heard, seed):
    names = ("near_miss", "life_lost", "killed")
    listener = written(
        tmp_path,
        f"machine: {{states: {{a: {{transitions: {[{'on': name, 'to': 'a'} for name in names]}}}}}}}",
    )
    rules = "{lives: 2, reach: 2, can_kick: true, item_chance: 0.8, round_time: 20, seats: {1: {lives: 9}}}"
    game = BombermanGame()
    stage = game.stage(4, "courtyard", None)[0], Source("rules.yaml", rules)
    seats = take_seats([str(listener), "aggressive", "classic", "classic"], host)
    match, bot = Match(game, seats, seed=seed, stage=stage), Bot(listener)
    inside, body = match.agents[0], match.actors[0].body
    while match.world.tick < 500 and not match.result:
        bot.decide(match.world.describe())
        match.step()
    bot.decide(match.world.describe())
    match.step()
    (outside,) = (agent for agent in heard if agent.behaviour.name == "bot" and agent is not inside)
    assert len({event for event, *_ in heard[inside]}) >= 8
    assert Counter(heard[outside]) == Counter(heard[inside])
    for seat in range(4):
        assert outside.body.habits.of(seat) == body.habits.of(seat)


class TurnGame:
    """Moves are made at once, bodies block, a bomb takes a turn, and positions name no owner and no time."""

    def __init__(self, width, bots, tiles):
        self.width, self.bots, self.tiles, self.fuses = width, bots, tiles, {}
        self.out = set()

    def turn(self):
        position = {
            "board": walled("." * self.width, "." * self.width),
            "players": [{"at": at, "out": seat in self.out} for seat, at in enumerate(self.tiles)],
            "bombs": [{"at": at, "fuse": moves / 4} for at, moves in self.fuses.items()],
            "rules": {"players_block": True, "fuse": 0.75, "sudden_death": "off"},
        }
        orders = [bot.decide(position) for bot in self.bots]
        wanted = [
            at if order.bomb else (at[0] + STEPS[order.move][0], at[1] + STEPS[order.move][1])
            for at, order in zip(self.tiles, orders, strict=True)
        ]
        self.tiles = [to if wanted.count(to) == 1 else at for at, to in zip(self.tiles, wanted, strict=True)]
        for (x, y), moves in self.fuses.items():
            if moves == 1:
                self.out |= {
                    seat for seat, at in enumerate(self.tiles) if abs(at[0] - x) + abs(at[1] - y) <= 1
                }
        self.fuses = {at: moves - 1 for at, moves in self.fuses.items() if moves > 1}
        self.fuses |= {at: 3 for at, order in zip(self.tiles, orders, strict=True) if order.bomb}


def test_two_bots_that_bounce_know_that_their_steps_did_not_happen(heard):
    game = TurnGame(5, [Bot("classic", player=1), Bot("classic", player=2)], [(1, 1), (5, 1)])
    failures = []
    for _ in range(3):
        game.turn()
        failures.append([agent.body.motor.failed_step != STAY for agent in heard])
    assert game.tiles == [(2, 1), (4, 1)]
    assert failures == [[False, False], [False, False], [True, True]]


def test_in_a_match_too_a_bot_knows_of_a_step_that_another_body_stopped():
    scene = Scene("##### #1.2# #####", players=[{}, {"offset": (-0.45, 0)}], rules={"players_block": True})
    next(scene.start("move", direction="right"))
    scene.next_turn({1: 4})
    assert (scene.tile, scene.me.motor.failed_step) == ((1, 1), RIGHT)
    scene.next_turn()
    assert scene.me.motor.failed_step == STAY


def test_a_bomb_without_an_owner_is_put_down_to_whoever_stood_there(tmp_path, heard):
    bomber = written(tmp_path, "tree: [drop_bomb, take_cover, idle]")
    game = TurnGame(5, [Bot("dummy", player=1), Bot(bomber, player=2)], [(1, 1), (2, 1)])
    for _ in range(5):
        game.turn()
    victim, survivor = heard.values()
    assert victim[1:] == [("bomb_placed", 1, None, (2, 1)), ("killed", None, 1, (1, 1))]
    assert survivor[2:] == [("bomb_exploded", 1, None, (2, 1)), ("enemy_died", 0, 1, (1, 1))]


def test_habits_age_although_the_positions_have_no_time(tmp_path):
    bot = Bot(written(tmp_path, "tree: {drop_bomb: , when: enemy_pickups(0.6) == 1}"))
    bot.decide({"board": walled("1..2"), "items": [{"at": (3, 1), "item": "coin"}]})
    assert [bot.decide({"board": walled("1.2.")}).bomb for _ in range(4)] == [True, True, True, False]


def test_a_remembered_bomb_is_followed_until_it_goes_off(tmp_path):
    text = "memory: {it_: {type: bomb}}\ntree: [set: {it_: 'bombs[0]'}, wait_until: it_.is_gone, drop_bomb]"
    bot = Bot(written(tmp_path, text))
    bombs = ([{"at": (4, 1), "fuse": 0.5}], [{"at": (4, 1), "fuse": 0.25}], [])
    assert [bot.decide({"board": walled("1..."), "bombs": each}).bomb for each in bombs] == [
        False,
        False,
        True,
    ]


def test_grudge_hunts_its_killer_in_the_next_round():
    bot, board = Bot("grudge"), walled("2...1.......3")
    bot.decide({"board": board, "bombs": [{"at": (6, 1), "fuse": 0.1, "owner": 3}]})
    bot.decide({"board": board, "players": [{"out": True}]})
    bot.next_round()
    assert bot.decide({"board": board}).move == "right"
    assert Bot("grudge").decide({"board": board}).move != "right"


def test_allies_that_are_given_one_team_share_its_memory(tmp_path):
    text = "memory: {n: {default: 0, shared: true}}\ntree: [check: n == 0, drop_bomb, set: {n: 1}]"
    file, team = written(tmp_path, text), Team()
    orders = [Bot(file, player=player, team=team).decide({"board": walled("1.2")}) for player in (1, 2)]
    assert [order.bomb for order in orders] == [True, False]
