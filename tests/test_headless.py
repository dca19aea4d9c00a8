import json
import subprocess
import sys
import tomllib
from importlib.metadata import PathDistribution
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from behave_studio.installation import full_package

ROOT = Path(__file__).parents[1]
FULL, HEADLESS = (
    tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))
    for folder in (ROOT, ROOT / "packaging/headless")
)
LEFT_OUT = {"numpy", "pillow", "pygame-ce", "pygame_gui", "shapely"}


def test_it_has_the_main_packages_dependencies_at_the_same_versions_but_for_those_left_out():
    shared = [each for each in FULL["project"]["dependencies"] if Requirement(each).name not in LEFT_OUT]
    assert HEADLESS["project"]["dependencies"] == shared


def test_the_two_packages_agree_on_all_else_that_they_share():
    assert HEADLESS["build-system"] == FULL["build-system"]
    assert (ROOT / "packaging/headless/LICENSE").read_bytes() == (ROOT / "LICENSE").read_bytes()
    for key in ("version", "requires-python", "license", "scripts"):
        assert HEADLESS["project"][key] == FULL["project"][key]
    extras = FULL["project"]["optional-dependencies"]
    assert HEADLESS["project"]["optional-dependencies"] == {k: v for k, v in extras.items() if k != "dev"}


def test_without_the_rest_each_command_and_public_name_works_or_says_what_to_install():
    command = [sys.executable, ROOT / "tests/headless_check.py", "--pretend"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("origin", "advice"),
    [
        ({"url": "file:///x/bots/packaging/headless", "dir_info": {}}, 'pip install "file:///x/bots"'),
        (
            {"url": "file:///x/bots", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            'pip install "git+file:///x/bots@abc"',
        ),
        ({"url": "file:///x/headless.whl", "archive_info": {}}, "`pip install .` in the project's folder"),
    ],
)
def test_the_advice_names_where_the_package_came_from(monkeypatch, tmp_path, origin, advice):
    (tmp_path / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.setattr("behave_studio.installation.distribution", lambda _: PathDistribution(tmp_path))
    assert advice in full_package()
