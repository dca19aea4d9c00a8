import json
import random
from itertools import combinations, pairwise

import pytest
from pygame import FRect

from behave_studio import load
from behave_studio.diagram.from_behaviour import diagram_of
from behave_studio.diagram.layout import lay_out
from behave_studio.diagram.png_painter import Painter
from cli_support import ROOT
from language_support import behaviour


def random_machine(seed):
    dice, machine = random.Random(seed), {"states": {}}
    names, owners = [f"s{number}" + "o" * dice.randrange(20) for number in range(8)], [machine]
    for name in names:
        targets = dice.choices([*names, "previous", "back"], k=dice.randrange(4))
        state = {
            "transitions": [{"when": "a", "to": to} for to in targets],
            "do": ["face"] * dice.randint(1, 3),
        }
        owner = dice.choice([machine, *owners])
        key = "regions" if "regions" in owner or ("states" not in owner and dice.random() < 0.3) else "states"
        owner.setdefault(key, {})[name] = state
        owners.append(state)
    return json.dumps({"machine": {**machine, "interrupts": [{"when": "b", "to": dice.choice(names)}]}})


def assert_tidy(diagram):
    measure = Painter(1).measure
    for panel in diagram.panels:
        layout = lay_out(panel, measure)
        rects = {part: FRect(area).inflate(-1, -1) for part, area in layout.areas.items()}
        groups = [box for box in panel.frame.walk() if box.children]
        plain = [rect for part, rect in rects.items() if part not in groups]
        plain += [FRect(rects[group].topleft, measure(group)).inflate(-2, -2) for group in groups]
        assert not any(one.colliderect(other) for one, other in combinations(plain, 2))
        for group in groups:
            assert all(rects[group].contains(rects[child]) for child in group.children)
            assert not any(rects[a].colliderect(rects[b]) for a, b in combinations(group.children, 2))
        for arrow in panel.arrows:
            route = layout.routes[arrow]
            for box, point in ((arrow.start, route[0]), (arrow.end, route[-1])):
                assert rects[box].inflate(2, 2).collidepoint(point)
                assert not rects[box].collidepoint(point)
            others = [rect for rect in plain if rect is not rects.get(arrow)]
            others += [rects[group] for group in groups if set(group.walk()).isdisjoint(arrow.ends)]
            for (x, y), (next_x, next_y) in pairwise(route):
                swept = FRect(min(x, next_x), min(y, next_y), abs(next_x - x) + 0.1, abs(next_y - y) + 0.1)
                assert swept.collidelist(others) < 0


@pytest.mark.parametrize("seed", range(8))
def test_nothing_overlaps_in_a_tangled_machine_and_arrows_touch_only_their_ends(tmp_path, seed):
    assert_tidy(diagram_of(behaviour(tmp_path, random_machine(seed))))


def test_nothing_overlaps_in_the_largest_bundled_bot():
    assert_tidy(diagram_of(load(ROOT / "behaviours/bomberman/adaptive.yaml")))


def test_the_children_of_a_tree_run_from_top_to_bottom(tmp_path):
    (panel,) = diagram_of(
        behaviour(tmp_path, "tree: [[face, [work, face]], face, [work, work, face]]")
    ).panels
    areas = lay_out(panel, Painter(1).measure).areas
    for box in panel.frame.children:
        tops = [areas[arrow.end].y for arrow in panel.arrows if arrow.start is box]
        assert tops == sorted(tops)
