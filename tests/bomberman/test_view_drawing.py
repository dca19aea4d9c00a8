import math
from itertools import combinations

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from behave_bomberman.rules.commands import BOMB, DIRECTIONS, RIGHT, THROW
from behave_bomberman.rules.positions.position import round_from
from behave_bomberman.rules.settings import Item
from behave_bomberman.rules.simulation import step
from behave_bomberman.rules.snapshot import take_snapshot
from behave_bomberman.view import BoardView
from behave_bomberman.view.art.badges import team_badge

BOARD = """\
###############
#1...........2#
#.#+#?#%#+#+#.#
#3...........4#
#.#+#+#%#+#+#.#
#.............#
#.#+#+#+#+#+#.#
#.............#
#.#+#+#+#+#+#.#
#5...........6#
#.#+#+#+#+#+#.#
#7...........8#
###############
"""
BUSY = {
    "bombs": [
        {"at": [3, 3], "fuse": 0.2, "reach": 3},
        {"at": [7, 5], "fuse": 0.4},
        {"at": [2, 7], "sliding": "right"},
    ],
    "items": [{"at": [3 + index, 9], "item": item} for index, item in enumerate(Item)],
    "rules": {"sudden_death": 0.5, "round_time": 8, "can_kick": True, "can_throw": True},
}


def play(ticks=0, commands=(), **description):
    round = round_from({"board": BOARD, **description}, seed=1)
    snapshots = [take_snapshot(round)]
    for tick in range(ticks):
        step(round, {0: commands[tick]} if tick < len(commands) else {})
        snapshots.append(take_snapshot(round))
    return snapshots


def draw(view, snapshot, previous=None, blend=1.0, size=(720, 640)):
    surface = pygame.Surface(size)
    view.draw(surface, surface.get_rect(), snapshot, previous, blend)
    return surface


def pixels(surface, rect=None):
    return pygame.image.tobytes(surface.subsurface(rect or surface.get_rect()), "RGB")


def tile_pixels(snapshot, tile, previous=None):
    view = BoardView()
    return pixels(draw(view, snapshot, previous), view.tile_rect(tile))


def board_rect(view):
    return view.tile_rect((0, 0)).union(view.tile_rect((14, 12)))


def with_player(snapshot, **changes):
    return snapshot._replace(players=(snapshot.players[0]._replace(**changes), *snapshot.players[1:]))


def is_fire(colour):
    return colour.r > 230 and colour.b < colour.r - 20


@pytest.mark.parametrize(("size", "tile"), [((1280, 720), 53), ((1920, 1080), 80), ((720, 640), 42)])
def test_the_board_stays_large_at_every_usual_size(size, tile):
    view = BoardView()
    surface = draw(view, play()[0], size=size)
    assert view.tile_rect((0, 0)).width >= tile
    assert surface.get_rect().contains(board_rect(view))


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 900), st.integers(0, 700), st.integers(2, 8))
def test_drawing_fills_its_area_and_nothing_else(width, height, players):
    snapshot = play(20, **BUSY)[-1]
    surface = pygame.Surface((940, 740))
    surface.fill("magenta")
    area = pygame.Rect(30, 10, width, height)
    BoardView().draw(surface, area, snapshot._replace(players=snapshot.players[:players]), None, 1)
    untouched = pygame.mask.from_threshold(surface, "magenta", (1, 1, 1))
    assert untouched.count() == 940 * 740 - width * height
    assert untouched.overlap_area(pygame.Mask(area.size, fill=True), area.topleft) == 0
    assert surface.get_clip() == surface.get_rect()


@settings(max_examples=4, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*DIRECTIONS, BOMB, THROW]), min_size=20, max_size=60), st.randoms())
def test_a_moment_looks_the_same_whatever_was_drawn_before(commands, chance):
    snapshots, view = play(240, commands, **BUSY), BoardView()
    for tick in [240, 8, *chance.sample(range(1, 240), 6)]:
        moment = snapshots[tick], snapshots[tick - 1], 0.5
        assert pixels(draw(view, *moment)) == pixels(draw(BoardView(), *moment))


def test_a_walking_player_is_drawn_between_two_ticks():
    before, after = play(1, [RIGHT], players=[{"speed": 12}])
    view, places = BoardView(), []
    for blend in (0, 0.5, 1):
        draw(view, after, before, blend)
        places.append(view.actor_rects()[0].centerx)
    start = view.tile_rect((1, 1))
    assert places == pytest.approx([start.centerx + start.width * share for share in (0, 0.2, 0.4)], abs=1)


def test_nobody_glides_in_from_the_last_round():
    start, view = play()[0], BoardView()
    draw(view, start._replace(round_number=2), play(9, [RIGHT] * 9)[-1], 0)
    assert view.actor_rects()[0].centerx == view.tile_rect((1, 1)).centerx


def test_the_dead_cannot_be_clicked_and_soon_leave_the_board():
    snapshots, view = play(40, flames=[{"at": [1, 1], "left": 0.1}]), BoardView()
    draw(view, snapshots[5])
    assert set(view.actor_rects()) == set(range(1, 8))
    empty = tile_pixels(with_player(play()[0], x=5.0), (1, 1))
    assert tile_pixels(snapshots[5], (1, 1)) != empty
    assert tile_pixels(snapshots[40], (1, 1)) == empty


def test_each_facing_and_each_step_has_its_own_picture():
    start = play()[0]
    poses = [with_player(start, facing=facing) for facing in DIRECTIONS]
    assert len({tile_pixels(pose, (1, 1)) for pose in poses}) == 4
    standing, walking = (with_player(start, moving=moving) for moving in (False, True))
    stride = {"x": 1.4, "facing": RIGHT}
    assert tile_pixels(with_player(standing, **stride), (1, 1)) != tile_pixels(
        with_player(walking, **stride), (1, 1)
    )


def test_every_wall_and_item_has_its_own_picture():
    start = play()[0]
    walls = [
        start._replace(rows=(*start.rows[:5], f"#....{mark}........#", *start.rows[6:])) for mark in ".#+?%"
    ]
    items = [start._replace(items=(((5, 5), item),)) for item in Item]
    assert len({tile_pixels(snapshot, (5, 5)) for snapshot in walls + items}) == 12


def test_flames_run_unbroken_to_their_reach_and_no_further():
    snapshot, view = play(5, bombs=[{"at": [5, 7], "fuse": 0.1, "reach": 2}])[-1], BoardView()
    surface = draw(view, snapshot)
    west, centre, east = (view.tile_rect((x, 7)) for x in (3, 5, 7))
    assert all(is_fire(surface.get_at((x, centre.centery))) for x in range(west.centerx, east.centerx))
    assert all(is_fire(surface.get_at((centre.centerx, y))) for y in range(centre.top + 3, centre.bottom - 3))
    assert not is_fire(surface.get_at(view.tile_rect((8, 7)).midleft))


def test_a_fuse_burns_down():
    snapshot = play(bombs=[{"at": [5, 7]}])[0]
    fuses = [snapshot._replace(bombs=(snapshot.bombs[0]._replace(burnt=burnt),)) for burnt in (0, 0.5, 1)]
    assert len({tile_pixels(fuse, (5, 7)) for fuse in fuses}) == 3


def test_a_player_stands_on_top_of_a_bomb_and_does_not_hide_it():
    view, heights = BoardView(), []
    for bombs in ([], [{"at": [1, 3]}]):
        draw(view, play(bombs=bombs)[0])
        heights.append(view.actor_rects()[2].centery)
    assert heights[0] - heights[1] > view.tile_rect((1, 3)).height / 3


def test_a_thrown_bomb_rises_above_its_row():
    snapshot = play(bombs=[{"at": [5, 7]}])[0]
    flying = snapshot._replace(bombs=(snapshot.bombs[0]._replace(flight=0.5),))
    bare = tile_pixels(snapshot._replace(bombs=()), (5, 5))
    assert tile_pixels(snapshot, (5, 5)) == bare
    assert tile_pixels(flying, (5, 5)) != bare


def test_a_tile_warns_before_its_wall_closes():
    start = play()[0]
    assert tile_pixels(start._replace(closing=(((5, 7), 1.5),)), (5, 7)) != tile_pixels(start, (5, 7))


@pytest.mark.parametrize("size", [(1280, 720), (720, 640)])
def test_the_panel_follows_all_that_it_shows(size):
    start, view = play()[0], BoardView()
    changes = {"name": "Ada", "wins": 2, "bombs": 3, "reach": 4, "speed": 4.5, "can_kick": True}
    changes |= {"can_throw": True, "gifts": 1, "dead_for": 5.0}
    snapshots = [start, start._replace(time_left=61), start._replace(round_number=2)]
    snapshots += [with_player(start, **{name: value}) for name, value in changes.items()]
    panels = set()
    for snapshot in snapshots:
        surface = draw(view, snapshot, size=size)
        surface.fill("black", board_rect(view))
        panels.add(pixels(surface))
    assert len(panels) == len(snapshots)


@pytest.mark.parametrize(
    "name", ["W" * 100_000, "a\nb\nc\nd", "\0", "", "\u0301", "\ud800", "<b>{0}%s"], ids=len
)
def test_any_name_stays_on_its_own_line_of_its_own_card(name):
    start = play()[0]
    plain, odd = (draw(BoardView(), with_player(start, name=text), size=(1280, 720)) for text in ("x", name))
    changed = pygame.mask.from_threshold(plain, 0, (1, 1, 1), odd)
    changed.invert()
    first, *others = changed.get_bounding_rects()
    box = first.unionall(others)
    assert box.height < 30
    assert box.width < 230


# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_colours_stay_apart_for_colour_blind_people(sight):
    def seen(colour):
        linear = [(part / 255) ** 2.2 for part in colour]
        mixed = [sum(a * b for a, b in zip(row, linear, strict=True)) for row in SIGHTS[sight]]
        return [255 * min(1, max(0, part)) ** (1 / 2.2) for part in mixed]

    colours = [seen(BoardView().colour(seat)) for seat in range(8)]
    assert min(math.dist(*pair) for pair in combinations(colours, 2)) > 45


@pytest.mark.parametrize("text", ["Hello", "W" * 60, "{x}\n\0 <b>你好"])
def test_a_speech_bubble_is_drawn_on_the_board_even_from_a_corner(text):
    (silent,), view = play(), BoardView()
    plain = draw(view, silent)
    for seat in (0, 7):
        spoken = draw(view, silent._replace(speech=((seat, text),)))
        assert pixels(spoken) != pixels(plain)
        spoken.blit(plain, view.board_rect(), view.board_rect())
        assert pixels(spoken) == pixels(plain)


@pytest.mark.parametrize("seat", [0, 2, 7])
def test_the_place_for_a_speakers_label_is_clear_of_its_bubble(seat):
    (silent,), view = play(), BoardView()
    plain, figure = draw(view, silent), view.actor_rects()[seat]
    spoken, speaker = draw(view, silent._replace(speech=((seat, "Hello"),))), view.actor_rects()[seat]
    overhead = pygame.Rect(0, 0, plain.width, speaker.top)
    assert pixels(spoken, overhead) == pixels(plain, overhead)
    assert (speaker.midbottom, speaker.width) == (figure.midbottom, figure.width)
    draw(view, silent)
    assert view.actor_rects()[seat] == figure


@pytest.mark.parametrize("size", [(1280, 720), (560, 600)], ids=["column", "strip"])
def test_teams_lives_and_safety_each_change_the_picture(size):
    def pixels(first, second=None):
        surface = pygame.Surface(size)
        (snapshot,) = play(players=[first, second or {}])
        BoardView().draw(surface, surface.get_rect(), snapshot, None, 1)
        return pygame.image.tobytes(surface, "RGB")

    alone = [{}, {"lives": 2}, {"lives": 3}, {"lives": 8}, {"lives": 9}, {"safe_for": 1}]
    pictures = [*map(pixels, alone), *(pixels({"team": team}, {"team": team}) for team in range(1, 6))]
    assert len(set(pictures)) == len(pictures)


def test_the_first_teams_differ_in_outline_so_colour_is_not_needed():
    outlines = [pygame.mask.from_surface(team_badge(24, team)) for team in range(1, 5)]
    for one, other in combinations(outlines, 2):
        assert one.count() + other.count() - 2 * one.overlap_area(other, (0, 0)) > 24
