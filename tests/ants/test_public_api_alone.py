import ast

import behave_studio
from behave_studio import plugin, steering
from cli_support import ROOT

PUBLIC = {
    f"{module.__name__}.{name}" for module in (behave_studio, plugin, steering) for name in module.__all__
}


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_the_ant_colony_imports_only_public_names():
    imported = {name for file in (ROOT / "game/behave_ants").rglob("*.py") for name in imports_of(file)}
    ours = {name for name in imported if name.startswith(("behave_studio", "behave_bomberman"))}
    assert "behave_studio.plugin.Game" in ours
    assert ours - PUBLIC == set()


def test_every_name_of_the_plugin_module_is_in_the_manual():
    page = (ROOT / "docs/hosts.md").read_text(encoding="utf-8")
    assert [name for name in plugin.__all__ if f"`{name}" not in page] == []
