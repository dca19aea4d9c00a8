"""Builds the page with Deno. The wheel's build hook runs this file too, so it imports nothing of ours."""

import atexit
import hashlib
import importlib.metadata
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "page"
FAILURE = "failure.txt"
"""In a wheel, it stands in place of a page that could not be built, and says why."""

_STAMP = "source.sha256"
_SETTINGS = ("deno.json", "deno.lock", "index.html", "package.json", "vite.config.ts")
_LONGEST_STEP_SECONDS = 300
_DENO_PLATFORMS = (
    ("linux", "x86_64", "glibc"),
    ("linux", "aarch64", "glibc"),
    ("darwin", "x86_64", ""),
    ("darwin", "arm64", ""),
    ("win32", "amd64", ""),
)


class PageBuildError(Exception):
    """There is no page to serve."""


def built_page(source: Path = SOURCE, on_build: Callable[[], None] = lambda: None) -> Path:
    """The folder to serve. In a checkout it is built first, if it is missing or its source has changed."""
    built = source / "dist"
    if not (source / "package.json").exists():
        if not (built / "index.html").exists():
            cause = _text_of(built / FAILURE) or "it is missing"
            raise PageBuildError(f"the page was not built when this package was installed: {cause}")
    elif _text_of(built / _STAMP) != (stamp := _fingerprint(source)):
        on_build()
        try:
            _build(source, built, stamp)
        except OSError as error:
            raise PageBuildError(str(error)) from error
    return built


def build_requirements() -> list[str]:
    """Deno only where it has a wheel, so that all else installs anywhere."""
    here = (sys.platform, platform.machine().lower(), platform.libc_ver()[0])
    return ["deno>=2.9,<3"] if here in _DENO_PLATFORMS and sys.maxsize > 2**32 else []


def files_for_wheel(warn: Callable[[str], None], source: Path = SOURCE) -> dict[str, str]:
    """As hatch's `force_include`: the built page, or else the reason that there is none."""
    try:
        built = built_page(source)
    except PageBuildError as error:
        warn(f"The Studio's page was not built: {error}")
        built = Path(tempfile.mkdtemp())
        atexit.register(shutil.rmtree, built, ignore_errors=True)
        (built / FAILURE).write_text(str(error), encoding="utf-8")
    return {str(built): "behave_studio/studio/page/dist"}


def _build(source: Path, built: Path, stamp: str) -> None:
    """Builds aside, so that a failed build leaves the last good one."""
    run_deno(source, "install", "--frozen")
    with tempfile.TemporaryDirectory(dir=source / "node_modules") as aside:
        fresh = Path(aside, "dist")
        run_deno(source, "run", "-A", "npm:vite", "build", "--outDir", str(fresh))
        (fresh / _STAMP).write_text(stamp)
        if _text_of(built / _STAMP) != stamp:  # or another process has built it meanwhile
            shutil.rmtree(built, ignore_errors=True)
            fresh.rename(built)


def _deno_program() -> Path:
    """By the package's list of files: its own `find_deno_bin` fails in the environment that pip builds in."""
    for package in importlib.metadata.distributions(name="deno"):
        for file in package.files or ():
            if file.name in ("deno", "deno.exe"):
                return Path(str(file.locate())).resolve()
    raise PageBuildError("building it needs the Python package `deno`: pip install deno")


def run_deno(source: Path, *words: str) -> None:
    try:
        subprocess.run(
            [_deno_program(), *words],
            cwd=source,
            env={**os.environ, "NO_COLOR": "1", "DENO_NO_UPDATE_CHECK": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=_LONGEST_STEP_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise PageBuildError(f"`deno {words[0]}` took more than {_LONGEST_STEP_SECONDS} s") from None
    except subprocess.CalledProcessError as error:
        raise PageBuildError(f"`deno {words[0]}` failed:\n{error.output.strip()[-2000:]}") from None


def _fingerprint(source: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted([*map(source.joinpath, _SETTINGS), *(source / "src").rglob("*")]):
        if file.is_file():
            digest.update(file.relative_to(source).as_posix().encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()


def _text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8") if file.is_file() else ""
