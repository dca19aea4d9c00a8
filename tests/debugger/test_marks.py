"""What the board, the timeline and the log say about a bot."""

from itertools import pairwise
from random import Random

import pygame

from behave_studio import Agent, Context, Host, load
from behave_studio.debugger.debugger import Debugger
from behave_studio.overlay.drawing.looks import StateColours
from debugger_support import OwnLoop
from editing_support import Watch

BOSS = """
machine:
  states:
    berserk:
      do: {machine: {states: {cool: {do: patrol}}}}
"""


def decided(folder, source, host, *events):
    (folder / "bot.yaml").write_text(source)
    agent = Agent(load(folder / "bot.yaml", host), None)
    traced = Debugger(60).add(agent, 0, "bot", "bot", 0)
    for name, fields in events:
        agent.send(name, **fields)
    agent.tick(0)
    return traced.latest


def test_a_label_names_every_active_state_from_the_outside_in(tmp_path):
    assert "berserk > cool" in OwnLoop(tmp_path, BOSS).words()


def test_a_label_that_is_too_long_keeps_the_outermost_and_innermost_states(tmp_path):
    state = "{do: patrol}"
    for name in ("cool", "waiting_for_an_opening", "circling_the_nearest_player", "berserk"):
        state = f"{{states: {{{name}: {state}}}}}"
    assert "berserk > … > cool" in OwnLoop(tmp_path, f"machine: {state}").words()


def test_a_label_names_the_state_that_has_regions_and_the_innermost_state_of_each(tmp_path):
    regions = "{legs: {states: {walk: {do: patrol}}}, arms: {states: {aim: {do: patrol}}}}"
    game = OwnLoop(tmp_path, f"machine: {{states: {{berserk: {{regions: {regions}}}}}}}")
    assert "berserk > walk, aim" in game.words()


def test_a_map_marks_only_the_tiles_that_have_a_value(tmp_path):
    game = OwnLoop(tmp_path, "maps: {wealth: {layers: [{from: coins}]}}\ntree: patrol\n")

    def is_marked(tile):
        return any(pygame.image.tobytes(game.surface.subsurface(game.tile_rect(tile)), "RGB"))

    assert [(x, y) for x in range(6) for y in range(4) if is_marked((x, y))] == [(3, 1)]


def test_an_action_that_fails_leaves_no_sketch(tmp_path):
    host = Host("walkers")

    @host.action
    def walk(me, context: Context, to: int, arrives: bool) -> bool:
        context.sketch("route", [(0, 0), (to, 0)])
        return arrives

    source = """
tree:
  selector:
    - sequence: [{walk: {to: 1, arrives: true}}, {walk: {to: 2, arrives: false}}]
    - walk: {to: 3, arrives: true}
"""
    assert [sketch.tiles[-1] for sketch in decided(tmp_path, source, host).frame.sketches] == [(1, 0), (3, 0)]


def test_the_log_gives_an_events_fields(tmp_path):
    host = Host("fighters")
    host.event("hit", damage=float, by=str)
    events = [("hit", {"damage": 3, "by": "Ada"}), ("hit", {"damage": 0.5}), ("hit", {})]
    log = decided(tmp_path, "tree: idle", host, *events).log
    assert [line.text for line in log] == ["hit  damage: 3, by: Ada", "hit  damage: 0.5", "hit"]


def test_neighbours_on_the_timeline_differ_in_colour_however_many_states_there_are(tmp_path):
    order = [*range(25), 0]
    states = {f"s{a}": {"transitions": [{"after": "300ms", "to": f"s{b}"}]} for a, b in pairwise(order)}
    game = Watch(tmp_path, f"host: bomberman\nmachine: {{states: {states}}}")
    game.play(9)
    agent = game.state.selected
    colours = [game.state.colour_of(agent.group, name) for _, name in agent.spans]
    assert len(colours) > 25
    assert all(left != right for left, right in pairwise(colours))


def test_states_that_meet_in_any_order_are_kept_apart():
    random = Random(2)
    for _ in range(50):
        colours, names = StateColours(), [str(random.randrange(40)) for _ in range(80)]
        for end in range(10, 81, 10):
            colours.keep_apart(pairwise(names[:end]))
            assert all(colours[a] != colours[b] for a, b in pairwise(names[:end]) if a != b)
