import json

import numpy as np
import pygame
import pytest

from behave_ants.snapshot import (
    COLONY_ID,
    Alarm,
    Ants,
    Body,
    Counters,
    Disc,
    Leaf,
    Load,
    Scenery,
    Snapshot,
    Spider,
)
from behave_ants.view import AntsView

SCENERY = Scenery(40, 24, 2, Disc(30, 12, 3), (Disc(20, 20, 2),))
AREA = pygame.Rect(20, 10, 400, 280)
UNTOUCHED = (255, 0, 255)


def ants(places, load=Load.NOTHING, defending=False, heading=(1, 0)):
    count = len(places)
    return Ants(
        np.array(list(places), np.int32),
        np.array(list(places.values()), np.float32).reshape(-1, 2),
        np.full((count, 2), heading, np.float16),
        np.full(count, load, np.uint8),
        np.full(count, defending),
    )


CALM = Snapshot(
    scenery=SCENERY,
    time=10,
    time_limit=60,
    ants=ants({1: (9, 9)}),
    spiders=(),
    leaves=(),
    bodies=(),
    alarms=(),
    scent=np.zeros((12, 20), np.uint8),
    counters=Counters(3, 100, 3, 0, 0, 0, 0),
)


@pytest.fixture
def view():
    return AntsView(1)


def draw(view, snapshot, previous=None, blend=1.0, area=AREA):
    surface = pygame.Surface((440, 300))
    surface.fill(UNTOUCHED)
    view.draw(surface, area, snapshot, previous or snapshot, blend)
    assert surface.get_clip() == surface.get_rect()
    return surface


def pixels(surface, rect=AREA):
    return pygame.image.tobytes(surface.subsurface(rect), "RGB")


def scented(column, row):
    scent = CALM.scent.copy()
    scent[row, column] = 255
    return scent


def click(view, position, button=pygame.BUTTON_LEFT):
    return view.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=position, button=button))


@pytest.mark.parametrize(
    ("size", "world"),
    [
        ((401, 279), (40, 24)),
        ((97, 280), (6, 4)),
        ((400, 51), (900, 500)),
        ((301, 203), (3, 200)),
        ((16, 17), (40, 24)),
        ((3, 1), (40, 24)),
        ((0, 0), (40, 24)),
    ],
)
def test_any_world_fills_any_area_and_nothing_outside_it(size, world):
    area = pygame.Rect(AREA.topleft, size)
    snapshot = CALM._replace(
        scenery=SCENERY._replace(width=world[0], height=world[1]),
        ants=ants({1: (0, 0), 2: world}),
        alarms=(Alarm(0, 0, 50, 0.5),),
        scent=np.full((-(-world[1] // 2), -(-world[0] // 2)), 99, np.uint8),
    )
    painted = (pygame.surfarray.array3d(draw(AntsView(0), snapshot, area=area)) != UNTOUCHED).any(axis=2)
    assert painted[area.left : area.right, area.top : area.bottom].all()
    assert painted.sum() == area.width * area.height


def test_everything_that_can_be_at_a_place_looks_different_there(view):
    empty = CALM._replace(ants=ants({}))
    snapshots = [
        empty,
        *(CALM._replace(ants=ants({1: (9, 9)}, load, red)) for load in Load for red in (False, True)),
        CALM._replace(ants=ants({1: (9, 9)}, heading=(0, 1))),
        *(empty._replace(spiders=(Spider(7, 9, 9, (1, 0), health),)) for health in (1, 0.6, 0.2)),
        *(empty._replace(leaves=(Leaf(1, 9, 9, left),)) for left in (1, 0.5, 0.01)),
        *(empty._replace(alarms=(Alarm(9, 9, 2, age),)) for age in (0.2, 0.6)),
        empty._replace(bodies=(Body(1, 9, 9),)),
    ]
    pictures = {pixels(draw(view, each), view.tile_rect((4, 4)).inflate(40, 40)) for each in snapshots}
    assert len(pictures) == len(snapshots)


def test_creatures_lie_between_two_ticks_even_as_others_come_and_go(view):
    before = CALM._replace(ants=ants({1: (1, 1), 2: (5, 5)}), spiders=(Spider(7, 3, 9, (1, 0), 1),))
    after = CALM._replace(ants=ants({2: (9, 5), 3: (15, 15)}), spiders=(Spider(7, 3, 13, (1, 0), 1),))
    draw(view, after, before, 0.5)
    rects = view.actor_rects()
    assert list(rects) == [2, 3, 7, COLONY_ID]
    for actor, tile in ((2, (3, 2)), (3, (7, 7)), (7, (1, 5))):
        assert rects[actor].center == pytest.approx(view.tile_rect(tile).center, abs=1)
    assert rects[COLONY_ID].center == view.tile_rect((15, 6)).topleft


@pytest.mark.parametrize(("start", "poses"), [((9, 9), 1), ((8.9, 9), 3)])
def test_legs_move_only_while_an_ant_walks(view, start, poses):
    before = CALM._replace(ants=ants({1: start}))
    moments = [CALM._replace(time=10.1 + frame / 30) for frame in range(8)]
    assert len({pixels(draw(view, moment, before)) for moment in moments}) == poses


def test_tiles_meet_without_gaps(view):
    draw(view, CALM)
    for step in range(11):
        assert view.tile_rect((step, step)).bottomright == view.tile_rect((step + 1, step + 1)).topleft


def test_scent_lights_its_own_tile_at_once_after_a_jump_and_soon_while_time_flows(view):
    plain = draw(view, CALM._replace(time=0))
    trail = CALM._replace(scent=scented(7, 5))
    jumped = draw(view, trail)
    light = pygame.surfarray.array_blue(jumped).astype(int) - pygame.surfarray.array_blue(plain)
    light[:, : view.tile_rect((0, 0)).top] = 0
    assert view.tile_rect((7, 5)).collidepoint(np.unravel_index(light.argmax(), light.shape))
    draw(view, CALM._replace(time=0))
    draw(view, CALM)
    assert [pixels(draw(view, trail)) for _ in range(8)][-1] == pixels(jumped)


def test_a_strip_with_room_follows_each_counter():
    view, wide = AntsView(0), pygame.Rect(0, 0, 440, 160)
    names = ("food", "goal", "defenders", "leaves", "bodies", "ants_lost")
    changed = [CALM._replace(counters=CALM.counters._replace(**{name: 42})) for name in names]
    snapshots = [CALM, CALM._replace(time=11), *changed]
    assert len({pixels(draw(view, each, area=wide), wide) for each in snapshots}) == len(snapshots)


def test_clicks_on_the_board_become_drops_one_a_tick_for_the_first_person(view):
    draw(view, CALM)
    assert click(view, view.tile_rect((2, 3)).center)
    assert click(view, view.tile_rect((9, 1)).center, pygame.BUTTON_RIGHT)
    assert not click(view, AREA.topleft)
    assert not click(view, AREA.center, pygame.BUTTON_WHEELUP)
    assert view.command(1, 9) is None
    leaf, spider, nothing = json.loads(json.dumps([view.command(0, 8) for _ in range(3)]))
    assert leaf == pytest.approx(["leaf", 5, 7], abs=0.2)
    assert spider == pytest.approx(["spider", 19, 3], abs=0.2)
    assert nothing is None


def test_clicks_do_nothing_when_nobody_plays():
    view = AntsView(0)
    draw(view, CALM)
    assert not click(view, AREA.center)


def test_alarms_raised_side_by_side_share_a_ripple(view):
    first, beside, apart = Alarm(9, 9, 6, 0.5), Alarm(10, 9, 6, 0.2), Alarm(19, 9, 6, 0.2)
    alone = pixels(draw(view, CALM._replace(alarms=(first,))))
    assert pixels(draw(view, CALM._replace(alarms=(beside, first)))) == alone
    assert pixels(draw(view, CALM._replace(alarms=(apart, first)))) != alone
