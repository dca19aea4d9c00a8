from behave_studio.explain.explanation import Explanation
from behave_studio.explain.naming import family_of
from behave_studio.overlay.panels.memory import MemoryPanel
from behave_studio.overlay.panels.tree import TreePanel
from debugger_support import OwnLoop
from editing_support import open_tab

GUARD = """
memory:
  alarms: {default: 0, shared: true}
  naps: {default: 0, lasts: match}
tokens: {gate: 1, tower: 1}
tree:
  parallel:
    - {sequence: [stumble], disabled: true, name: old_way}
    - {patrol: , token: gate, finally: {set: {naps: 1}, name: nap}}
    - {wait_for: alarm, name: listen}
    - {for_each: [1, 2, 3], do: {wait: it - 1}, name: laps}
"""


def test_the_overlay_marks_shared_keys_token_holders_and_disabled_nodes(tmp_path):
    game = OwnLoop(tmp_path, GUARD)
    assert {"disabled", "finally", "token gate"} <= set(game.words(TreePanel))
    open_tab(game, "Memory")
    assert {"shared", "lasts match", "held by guard 1", "nobody holds one"} <= set(game.words(MemoryPanel))


def test_why_explains_each_of_the_nodes(tmp_path):
    frame = OwnLoop(tmp_path, GUARD).state.shown.frame
    names = ("old_way", "stumble", "nap", "listen", "laps")
    assert [str(Explanation(frame).of(family_of(frame.behaviour).named(name)[0])) for name in names] == [
        "not reached: it is disabled",
        "not reached: old_way is disabled",
        "not reached: it runs only as patrol finishes or is halted",
        "running: no alarm event came",
        "running: it is 2 (2 of 3)",
    ]
