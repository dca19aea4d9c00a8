from itertools import combinations

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from behave_studio import load
from behave_studio.overlay.diagram import Diagram
from debugger_support import guards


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
@given(machines())
def test_boxes_nest_without_overlap_and_arrows_join_their_edges(tmp_path, machine):
    source, count = machine
    (tmp_path / "chart.yaml").write_text(source)
    root = load(tmp_path / "chart.yaml", guards).root
    diagram = Diagram(root, frozenset(), 480, lambda name: 8 * len(name))

    boxes = [box for box in diagram.boxes if not box.is_source]
    assert len(boxes) == count
    for outer, other in combinations(boxes, 2):
        if outer.state in other.state.lineage:
            assert outer.area.contains(other.area)
        else:
            assert not outer.area.colliderect(other.area)
    assert len(diagram.arrows) == source.count("to: ")
    for start, end in diagram.arrows.values():
        points = diagram.route(start, end)
        assert start.area.inflate(4, 4).collidepoint(points[0])
        assert end.area.inflate(4, 4).collidepoint(points[-1])
