import ast
import subprocess
import sys

import pytest

import behave_studio
from behave_studio import navigation, plugin, steering
from cli_support import ROOT
from test_public_surface import INTERNAL

GAMES = ("behave_ants", "behave_bomberman")
PUBLIC = {
    f"{module.__name__}.{name}"
    for module in (behave_studio, navigation, plugin, steering)
    for name in module.__all__
}
LOOKALIKES = {
    "behave_ants": set(),
    "behave_bomberman": set(),
}
"""Attributes of other types that share a name with an internal member."""


def nodes_of(game):
    for file in (ROOT / "game" / game).rglob("*.py"):
        yield from ast.walk(ast.parse(file.read_text(encoding="utf-8")))


def imports_of(game):
    for node in nodes_of(game):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_imports_only_public_names(game):
    ours = {name for name in imports_of(game) if name.startswith("behave_") and not name.startswith(game)}
    assert "behave_studio.plugin.Game" in ours
    assert ours - PUBLIC == set()


@pytest.mark.parametrize("game", GAMES)
def test_a_game_reads_no_internal_member(game):
    internal = set(" ".join(INTERNAL.values()).split())
    read = {
        ".".join(ast.unparse(node).split(".")[-2:])
        for node in nodes_of(game)
        if isinstance(node, ast.Attribute) and node.attr in internal
    }
    assert {each for each in read if not each.startswith("self.")} == LOOKALIKES[game]


def test_the_plugin_module_and_the_hosts_load_neither_pygame_nor_the_runtime():
    program = "import sys, behave_studio.plugin, behave_ants, behave_bomberman; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "behave_studio.plugin" in loaded
    assert {"pygame", "behave_studio.runtime.agent"} & set(loaded) == set()


def test_every_name_of_the_plugin_module_is_in_the_manual():
    page = (ROOT / "docs/hosts.md").read_text(encoding="utf-8")
    assert [name for name in plugin.__all__ if f"`{name}" not in page] == []
