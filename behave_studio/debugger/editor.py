"""Opens a file at a line in the user's editor, without waiting for it."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

_PLUS_LINE = ("+{line}", "{file}")
_SYNTAXES = {
    "code code-insiders codium vscodium cursor windsurf": ("--goto", "{file}:{line}:{column}"),
    "subl sublime_text zed zeditor hx helix": ("{file}:{line}:{column}",),
    "idea idea64 pycharm pycharm64 charm clion rider kate kwrite mate": ("--line", "{line}", "{file}"),
    "vi vim nvim gvim mvim nano pico micro kak joe emacs emacsclient": _PLUS_LINE,
    "gedit gnome-text-editor xed pluma geany bbedit": _PLUS_LINE,
    "notepad++": ("-n{line}", "{file}"),
}
_ARGUMENTS = {name: syntax for names, syntax in _SYNTAXES.items() for name in names.split()}
_OPENERS = {"darwin": ["open", "-t"], "win32": ["explorer"]}
_IN_A_TERMINAL = {"vi", "vim", "nvim", "nano", "pico", "micro", "kak", "joe", "hx", "helix"}


class EditorError(Exception):
    """Says why, in words for the designer."""


class Editor:
    def __init__(self) -> None:
        self._started: dict[subprocess.Popen[bytes], str] = {}

    def open(self, file: str, line: int, column: int) -> str:
        """Returns the editor's name. Raises EditorError."""
        if not (Path(file).is_absolute() and Path(file).is_file()):
            raise EditorError(f"{file} is not on this computer.")
        program, *flags = _chosen() or _OPENERS.get(sys.platform, ["xdg-open"])
        name = Path(program).stem.lower()
        if name in _IN_A_TERMINAL and name in self._started.values():
            raise EditorError(f"{name} is already open in the terminal.")
        if (found := shutil.which(program)) is None:
            raise EditorError(f"There is no program called {program}. Set VISUAL or EDITOR to your editor.")
        syntax = _ARGUMENTS.get(name, ("{file}",))
        arguments = [each.format(file=file, line=line, column=column) for each in syntax]
        try:
            self._started[_start([found, *flags, *arguments])] = name
        except OSError as error:
            raise EditorError(f"{program} did not start: {error.strerror}.") from error
        return name

    def failures(self) -> list[str]:
        """Forget the editors that have ended, and describe those that ended badly."""
        ended = {each: name for each, name in self._started.items() if each.poll() is not None}
        for each in ended:
            del self._started[each]
        # Windows' opener ends with 1 whatever happened.
        failed = {each: name for each, name in ended.items() if each.returncode and name != "explorer"}
        return [f"{name} ended with status {each.returncode}." for each, name in failed.items()]


def _start(words: list[str]) -> subprocess.Popen[bytes]:
    if sys.platform != "win32" or not words[0].lower().endswith((".cmd", ".bat")):
        return subprocess.Popen(words)
    # cmd.exe runs a batch file. Quotes keep it from acting on `&` or `^`, but nothing is sure to hide `%`.
    if sign := next((sign for sign in '%"' if any(sign in word for word in words)), None):
        why = f"{Path(words[0]).name} is a batch file, so it cannot be given a name with {sign} in it."
        raise EditorError(f"{why} Set VISUAL to the editor's .exe.")
    shell, line = os.environ.get("COMSPEC", "cmd.exe"), " ".join(f'"{word}"' for word in words)
    return subprocess.Popen(f'"{shell}" /d /v:off /s /c "{line}"')


def _chosen() -> list[str]:
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if shutil.which(setting):
        return [setting]  # a path, which may have spaces
    try:
        return [word.strip('"') for word in shlex.split(setting, posix=os.name != "nt")]
    except ValueError as error:
        raise EditorError(f"The editor `{setting}` cannot be read: {str(error).lower()}.") from error
