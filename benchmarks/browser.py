"""Runs `behave-studio studio`, and opens it in Chromium."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil
from command import PROGRAM
from playwright.sync_api import Page, sync_playwright

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = ("--disable-gpu", "--disable-background-networking", "--disable-component-update")


@contextmanager
def blank_page(width: int, height: int, **options: Any) -> Iterator[Page]:
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if program is None:
        raise SystemExit("This needs Chromium on the PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield browser.new_page(viewport={"width": width, "height": height}, **options)


@contextmanager
def studio_address(file: Path) -> Iterator[str]:
    """The settings go beside the file, so that the user's own drafts are left alone."""
    command = [str(PROGRAM), "studio", file.name, "--no-browser", "--port=0"]
    environment = os.environ | {"BEHAVE_STUDIO_CONFIG_DIR": str(file.with_name(".settings"))}
    with subprocess.Popen(
        command,
        cwd=file.parent,
        env=environment,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def child_running(word: str) -> psutil.Process:
    """The first process below this one that has that word in its command."""
    return next(child for child in psutil.Process().children(recursive=True) if word in child.cmdline())
