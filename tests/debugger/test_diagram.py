from itertools import combinations, pairwise
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pygame import FRect, Vector2

from behave_studio import load
from behave_studio.overlay.diagram import MachineDiagram
from behave_studio.overlay.drawing import theme
from behave_studio.overlay.drawing.canvas import Canvas
from cli_support import ROOT
from debugger_support import OwnLoop, guards

ROOM = Vector2(485, 262)
FOUR_BEHAVIOURS = """
host: bomberman
machine:
  interrupts: [{when: time_left < 5s, to: d}]
  states:
    a: {do: {behaviour: collector}, transitions: [{after: 9s, to: b}, {when: in_danger, to: d}]}
    b: {do: {behaviour: aggressive}, transitions: [{after: 9s, to: c}, {when: in_danger, to: a}]}
    c: {do: {behaviour: cautious}, transitions: [{after: 9s, to: d}, {when: in_danger, to: a}]}
    d: {do: {behaviour: raider}, transitions: [{after: 9s, to: a}]}
"""


def diagram_of(behaviour, room=ROOM):
    return MachineDiagram(behaviour.root, frozenset(), room, lambda name: 8 * len(name))


def crossings(diagram):
    """An arrow belongs to its two ends, and to the states that hold them."""
    found = set()
    for ends, points in diagram.routes.items():
        for box in diagram.boxes:
            area = box.area.inflate(-1, -1)
            if any(inner in ends for inner in box.walk() if inner is not box):
                area = FRect(area.topleft, (20 + 8 * len(box.title), 20))  # its name must stay readable
            if any(area.clipline(start, end) for start, end in pairwise(points)):
                found.add((ends[0].title, ends[1].title, box.title))
    return found


@st.composite
def machines(draw):
    """The text of a machine with states nested and joined at random, and how many it has."""
    count = draw(st.integers(1, 14))
    parents = [draw(st.integers(-1, index - 1)) for index in range(count)]
    targets = [draw(st.lists(st.integers(0, count - 1), max_size=3)) for _ in range(count)]

    def inside(parent):
        states = ", ".join(state(index) for index in range(count) if parents[index] == parent)
        return f"states: {{{states}}}" if states else "do: idle"

    def state(index):
        ways = ", ".join(f"{{when: noise == {n}, to: s{to}}}" for n, to in enumerate(targets[index]))
        return f"s{index}: {{{inside(index)}{f', transitions: [{ways}]' if ways else ''}}}"

    return f"machine: {{interrupts: [{{on: alarm, to: s{count - 1}}}], {inside(-1)}}}", count


@settings(max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(machines(), st.sampled_from([ROOM, Vector2(200, 900), Vector2(3000, 200)]))
def test_boxes_nest_without_overlap_and_arrows_join_their_edges(tmp_path, machine, room):
    source, count = machine
    (tmp_path / "chart.yaml").write_text(source)
    diagram = diagram_of(load(tmp_path / "chart.yaml", guards), room)

    boxes = [box for box in diagram.boxes if box.role != "any"]
    assert len(boxes) == count
    for outer, other in combinations(boxes, 2):
        if outer.state in other.state.lineage:
            assert outer.area.contains(other.area)
        else:
            assert not outer.area.colliderect(other.area)
    assert len(diagram.arrows) == source.count("to: ")
    for start, end in diagram.arrows.values():
        points = diagram.routes[start, end]
        assert start.area.inflate(4, 4).collidepoint(points[0])
        assert end.area.inflate(4, 4).collidepoint(points[-1])
    assert crossings(diagram) == set()


@pytest.mark.parametrize("room", [ROOM, Vector2(485, 406)])
def test_no_arrow_crosses_a_state_that_it_does_not_belong_to(tmp_path, room):
    (tmp_path / "four.yaml").write_text(FOUR_BEHAVIOURS)
    diagram = diagram_of(load(tmp_path / "four.yaml"), room)
    assert set(diagram.routes) == set(diagram.arrows.values()) != set()
    assert crossings(diagram) == set()


@pytest.mark.parametrize("bot", ["ants/ant", "ants/spider", "bomberman/adaptive", "bomberman/raider"])
def test_a_bundled_machine_fits_the_panel_with_no_crossing(bot):
    diagram = diagram_of(load(ROOT / f"behaviours/{bot}.yaml"))
    assert min(ROOM.x / diagram.size.x, ROOM.y / diagram.size.y) > 0.75
    assert crossings(diagram) == set()


def ring(folder, count, leap=1):
    states = "".join(
        f"    s{n}: {{do: idle, transitions: [{{after: 1s, to: s{(n + 1) % count}}}, "
        f"{{on: alarm, to: s{(n + leap) % count}}}]}}\n"
        for n in range(count)
    )
    (folder / "ring.yaml").write_text(f"machine:\n  states:\n{states}")
    return load(folder / "ring.yaml", guards)


def test_a_long_ring_of_states_is_wrapped_to_fit(tmp_path):
    diagram = diagram_of(ring(tmp_path, 12))
    assert min(ROOM.x / diagram.size.x, ROOM.y / diagram.size.y) > 0.8
    assert crossings(diagram) == set()


def test_with_too_many_long_arrows_the_states_are_still_placed(tmp_path, monkeypatch):
    monkeypatch.setattr("behave_studio.diagram.layout._MOST_SLOTS", 20)
    diagram = diagram_of(ring(tmp_path, 12, leap=5))
    assert diagram.routes == {}
    assert all(box.area for box in diagram.boxes)


def test_the_mark_of_a_state_that_went_back_is_lit(tmp_path):
    states = "{calm: {do: idle}, hide: {do: idle, transitions: [{when: noise > 0, to: previous}]}}"
    game = OwnLoop(tmp_path, f"machine: {{interrupts: [{{on: alarm, to: hide}}], states: {states}}}")

    def is_lit():
        game.tick()
        with patch.object(Canvas, "icon") as icon:
            game.words()
        return any(call.args[0] == "back" and call.args[2] == theme.ACCENT for call in icon.call_args_list)

    game.agent.send("alarm")
    assert not is_lit()
    game.body.noise = 1
    assert is_lit()
