"""`agent.as_behaviour`: a YAML behaviour inside a hand-written py_trees tree."""

from py_trees import behaviours, composites, decorators, display, trees, visitors

from behave_studio import Status

TEXT = """
tree:
  selector:
    - {say: flee, when: a}
    - [{say: ready}, {work: {ticks: 9}}]
    - {say: never}
"""


def around(bot, is_alarmed=lambda: False):
    alarm = decorators.EternalGuard("alarm", behaviours.Running("freeze"), is_alarmed)
    node = bot.agent.as_behaviour(lambda: tree.count / 10)
    tree = trees.BehaviourTree(composites.Selector("robot", False, [alarm, node]))
    tree.add_visitor(snapshot := visitors.SnapshotVisitor())
    tree.setup()
    return tree, node, snapshot


def visited(node, snapshot):
    names = {each.id: each.name for each in node.iterate()}
    return [(names[id].split()[0], status.name[0]) for id, status in snapshot.visited.items() if id in names]


def test_visitors_see_each_node_that_was_ticked_children_first(make):
    tree, node, snapshot = around(make(TEXT))
    tree.tick()
    running = [("work", "R"), ("sequence", "R"), ("selector", "R"), ("bot", "R")]
    assert visited(node, snapshot) == [("when", "F"), ("say", "S"), *running]
    tree.tick()
    assert visited(node, snapshot) == [("when", "F"), *running]
    assert tree.tip().name.startswith("work")


def test_the_displays_draw_its_nodes(make):
    tree, node, snapshot = around(make(TEXT))
    tree.tick()
    assert "work" in display.unicode_tree(tree.root, show_only_visited=True, visited=snapshot.visited)
    for text in (display.ascii_tree(tree.root), display.xhtml_tree(node), display.dot_tree(node).to_string()):
        assert text.count("say") >= 3


def test_a_node_above_that_takes_over_halts_it_and_it_later_starts_afresh(make):
    bot = make(TEXT)
    tree, node, _ = around(bot, lambda: bot.body.b)
    logs = []
    for bot.body.b in (False, True, True, False):
        tree.tick()
        logs.append(bot.body.take_log())
        if bot.body.b:
            assert (node.tip(), {each.status for each in node.iterate()}) == (None, {Status.INVALID})
    assert logs == [["ready", "start work"], ["halt work"], [], ["ready", "start work"]]


def test_it_shows_the_new_nodes_after_a_reload(make):
    bot = make(TEXT)
    tree, node, snapshot = around(bot)
    tree.tick()
    bot.reload("tree: idle")
    tree.tick()
    assert visited(node, snapshot) == [("idle", "R"), ("bot", "R")]
    assert tree.tip().parent is node
