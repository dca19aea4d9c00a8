import shutil
import sys

import pytest

from cli_support import ROOT
from match_support import RANDOM_RUNNER, write


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # `--host module:attribute` adds the current folder to the path.
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def runners(tmp_path):
    shutil.copy(ROOT / "tests/toy_race.py", tmp_path)
    write(tmp_path, "hare.yaml", "tree: {run: 3}\n")
    write(tmp_path, "tortoise.yaml", "tree: {run: 1}\n")
    write(tmp_path, "gambler.yaml", RANDOM_RUNNER)
