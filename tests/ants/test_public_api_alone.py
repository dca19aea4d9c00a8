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
COMMON_NAMES = {"at", "contains", "events", "files", "grid", "length", "line"}
"""Other types have these too, so they count only on a variable that is named after the class."""


def nodes_of(game):
    for file in (ROOT / "game" / game).rglob("*.py"):
        yield from ast.walk(ast.parse(file.read_text(encoding="utf-8")))


def imports_of(game):
    for node in nodes_of(game):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def internal_reads(nodes):
    return [
        ast.unparse(node)
        for node in nodes
        if isinstance(node, ast.Attribute)
        for owner, members in INTERNAL.items()
        if node.attr in members.split()
        and (node.attr not in COMMON_NAMES or ast.unparse(node.value).endswith(owner.lower()))
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_imports_only_public_names(game):
    ours = {name for name in imports_of(game) if name.startswith("behave_") and not name.startswith(game)}
    assert "behave_studio.plugin.Game" in ours
    assert ours - PUBLIC == set()


@pytest.mark.parametrize("game", GAMES)
def test_a_game_reads_no_internal_member(game):
    assert internal_reads(nodes_of(game)) == []


def test_reading_an_internal_member_is_noticed():
    code = "bot.definitions, self._grid.contains(tile), rect.contains(other), host.grid"
    assert internal_reads(ast.walk(ast.parse(code))) == ["bot.definitions", "self._grid.contains"]


def test_the_plugin_module_and_the_hosts_load_neither_pygame_nor_the_runtime():
    program = "import sys, behave_studio.plugin, behave_ants, behave_bomberman; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "behave_studio.plugin" in loaded
    assert {"pygame", "behave_studio.runtime.agent"} & set(loaded) == set()


def test_every_name_of_the_plugin_module_is_in_the_manual():
    page = (ROOT / "docs/hosts.md").read_text(encoding="utf-8")
    assert [name for name in plugin.__all__ if f"`{name}" not in page] == []
