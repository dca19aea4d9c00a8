#!/usr/bin/env python3
"""Sets Behave Studio up in .venv, if need be, and runs it.

    python3 run.py play        any behave-studio command (on Windows: py run.py play)
    python3 run.py selftest    the project's own tests; further words go to pytest

An old Python must be able to read this file, to be told that it is too old: so it keeps to old syntax.
"""

import sys

if sys.version_info < (3, 11):
    sys.exit("Behave Studio needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".")

import hashlib
import os
import shutil
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT.joinpath(".venv")
PROGRAMS = VENV.joinpath("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS.joinpath("python.exe" if os.name == "nt" else "python")
PINS = "constraints.txt"
PIP = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--constraint", PINS]
STAMP = VENV.joinpath("installed.txt")
"""What is installed. It is empty while an install is under way, and so after one that was cut short."""

PACKAGES = ("behave_studio", "game/behave_ants", "game/behave_bomberman")
FORWARDER = """\
# Written by run.py. Importing this module imports the package from the project's folder instead.
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location(__name__, {file!a})
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""


def fingerprint():
    """Changes with the dependencies, and when the folder moves, which breaks a virtual environment."""
    files = b"".join(ROOT.joinpath(name).read_bytes() for name in ("pyproject.toml", PINS))
    return hashlib.sha256(os.fsencode(ROOT) + files).hexdigest()


def run_step(command, advice):
    # The build hook would fetch Deno, which only the Studio needs.
    environment = dict(os.environ, HATCH_BUILD_NO_HOOKS="1")
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr, env=environment) != 0:
        sys.exit(advice)


def link_packages():
    """Puts a forwarding module for each package in place of the editable install's .pth file.

    Python misreads that file on Windows if the path is not ASCII, and skips it once iCloud has hidden it.
    """
    for site in VENV.glob("Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"):
        for file in site.glob("*behave_studio*.pth"):
            file.unlink(missing_ok=True)
        for package in map(ROOT.joinpath, PACKAGES):
            module = site.joinpath(package.name + ".py")
            text = FORWARDER.format(file=str(package.joinpath("__init__.py")))
            if not module.exists() or module.read_text() != text:
                module.write_text(text)


def set_up(target):
    """`target` is what pip installs: "." or ".[dev]", which includes it."""
    link_packages()  # pip, run by hand, may have brought the .pth file back
    installed = STAMP.read_text().split() if STAMP.exists() else None
    if installed in ([fingerprint(), target], [fingerprint(), ".[dev]"]) and PYTHON.exists():
        return
    sys.stderr.write("Setting up Behave Studio in .venv. This takes a minute, once.\n")
    if installed == [] or not PYTHON.exists():
        shutil.rmtree(VENV, ignore_errors=True)
        VENV.mkdir(exist_ok=True)
        STAMP.write_text("")
        run_step(
            [sys.executable, "-m", "venv", VENV],
            "Could not make .venv. On Debian and Ubuntu, install the package python3-venv first.",
        )
    elif installed:
        STAMP.write_text("")
    run_step(
        PIP + ["--editable", target],
        "The install failed, for the reason above. Run the same command to try again.",
    )
    link_packages()
    STAMP.write_text(fingerprint() + " " + target)


def fetch_deno():
    """It builds the Studio's page. If it cannot be had, `studio` says so."""
    if not shutil.which("deno", path=str(PROGRAMS)):
        sys.stderr.write("Fetching Deno, to build the Studio's page. This happens once.\n")
        subprocess.call(PIP + ["deno"], cwd=ROOT, stdout=sys.stderr)


def hand_over(command):
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl-C reaches both, and the command is the one to answer it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(words):
    if words[:1] == ["selftest"]:
        set_up(".[dev]")
        os.chdir(ROOT)
        hand_over([PYTHON, "-m", "pytest", "--numprocesses", "auto", "--dist", "worksteal"] + words[1:])
    else:
        set_up(".")
        if words[:1] == ["studio"] or "--studio" in words:
            fetch_deno()
        hand_over([PROGRAMS.joinpath("behave-studio")] + words)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to finish setting up.")
