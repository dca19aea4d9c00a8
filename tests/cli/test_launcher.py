"""The launcher's decisions. `.ci/run` goes through it with the real venv and pip."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from cli_support import ROOT
from match_support import write


class Checkout:
    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.pip_status = 0
        self.steps = []
        for name in ("run.py", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, folder)
        monkeypatch.setattr(subprocess, "call", self._call)
        monkeypatch.setattr(os, "execv", lambda _, command: sys.exit(self._call(command)))
        monkeypatch.setattr("signal.signal", lambda *_: None)

    def _call(self, command, **options):
        if "venv" in command:
            write(Path(command[-1]), "Scripts/python.exe" if os.name == "nt" else "bin/python", "")
            self.steps.append("venv")
        elif "pip" in command:
            self.steps.append(f"pip {command[-1]}")
            return self.pip_status
        else:
            self.steps.append("pytest" if "pytest" in command else " ".join(command[1:]))
        return 0

    def launch(self, *words):
        self.steps = []
        with pytest.raises(SystemExit):
            runpy.run_path(str(self.folder / "run.py"))["main"](list(words))
        return self.steps


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    return Checkout(tmp_path, monkeypatch)


def test_it_sets_up_once_and_adds_the_test_tools_only_for_the_tests(checkout):
    assert checkout.launch("play", "--seed", "1") == ["venv", "pip .", "play --seed 1"]
    assert checkout.launch("play") == ["play"]
    assert checkout.launch("selftest") == ["pip .[dev]", "pytest"]
    assert checkout.launch("play") == ["play"]


@pytest.mark.parametrize("name", ["pyproject.toml", "constraints.txt"])
def test_it_installs_again_when_the_dependencies_change(checkout, name):
    checkout.launch("play")
    write(checkout.folder, name, "changed")
    assert checkout.launch("play") == ["pip .", "play"]


def test_an_install_that_was_cut_short_is_started_afresh(checkout):
    checkout.pip_status = 1
    assert checkout.launch("play") == ["venv", "pip ."]
    debris = write(checkout.folder, ".venv/half-a-package", "")
    checkout.pip_status = 0
    assert checkout.launch("play") == ["venv", "pip .", "play"]
    assert not debris.exists()


def test_the_packages_are_imported_from_the_folder_with_no_pth_file(tmp_path, monkeypatch):
    folder = tmp_path / "Mäkelä's Ábaco"
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"][
        "wheel"
    ]
    for package in packages["packages"]:
        write(folder, f"{package}/__init__.py", "from .part import WHERE")
        write(folder, f"{package}/part.py", f"WHERE = {package!r}")
    site = folder / ".venv" / ("Lib/site-packages" if os.name == "nt" else "lib/python3.11/site-packages")
    write(folder, ".venv/Scripts/python.exe" if os.name == "nt" else ".venv/bin/python", "")
    pth = write(site, "_editable_impl_behave_studio.pth", str(folder))
    write(site, "behave_ants/behaviours/worker.yaml", "")  # an editable install leaves such a folder
    with monkeypatch.context() as patched:
        Checkout(folder, patched).launch("play")
    names = [Path(package).name for package in packages["packages"]]
    code = f"import sys; sys.path.append(sys.argv[1]); print(*(__import__(name).WHERE for name in {names}))"
    printed = subprocess.check_output([sys.executable, "-I", "-S", "-c", code, site], text=True)
    assert (printed.split(), pth.exists()) == (packages["packages"], False)


def test_an_old_python_is_told_so(checkout, monkeypatch):
    with monkeypatch.context() as old, pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        old.setattr(sys, "version_info", (3, 10, 0))
        runpy.run_path(str(checkout.folder / "run.py"))
