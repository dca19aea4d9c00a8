"""Reads a recording. No module or file that it names is imported or opened."""

import io
import json
from contextlib import suppress
from pathlib import Path

from behave_studio.host import Host
from behave_studio.match.game import WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.match.recording.entries import (
    FORMAT,
    Entry,
    Header,
    RecordingError,
    RoundStart,
    begins_a_recording,
    decode,
)
from behave_studio.match.recording.replay import Recording, RoundLog
from behave_studio.registry import UnknownHostError, installed_host

LARGEST_FILE = 512 * 2**20
_CUT_AT_THE_START = "the recording is cut off before its first round"


def read_recording(path: str | Path, host: Host | None = None) -> Recording:
    """With no `host`, the recording's own must be installed. Raises RecordingError or WrongCallError.

    Blank lines and an incomplete last line are ignored.
    """
    name = str(path)
    try:
        if not Path(path).is_file():
            raise WrongCallError(f"there is no file called `{name}`")
        if Path(path).stat().st_size > LARGEST_FILE:
            raise RecordingError("limit", f"the file is over the limit of {LARGEST_FILE >> 20} MB", name)
        with Path(path).open("rb") as stream:
            header = _read_header(stream, name)
            chapters = _read_rounds(stream, header, name)
    except OSError as error:
        raise WrongCallError(f"cannot read `{name}`: {error.strerror or error}") from error
    if not chapters:
        raise RecordingError("cut-off", _CUT_AT_THE_START, name)
    host = _host_for(header, host, name)
    recording = Recording(name, game_of(host), host, header)
    recording.chapters = chapters
    return recording


def _read_header(stream: io.BufferedReader, name: str) -> Header:
    line = stream.readline()
    if not begins_a_recording(line):
        help = "`behave-studio play --record FILE` makes one"
        raise RecordingError("not-a-recording", "this is not a Behave Studio recording", name, help=help)
    if not line.endswith(b"\n"):
        raise RecordingError("cut-off", _CUT_AT_THE_START, name)
    # A newer header may have any shape, so its number is read first.
    with suppress(ValueError, RecursionError, KeyError, TypeError):
        if (format := json.loads(line)["format"]) > FORMAT:
            raise RecordingError("newer-format", f"format {format} needs a newer Behave Studio", name)
    header = _entry(line, name, 1)
    if not isinstance(header, Header):
        raise _damaged("it has no header", name, 1)
    return header


def _read_rounds(stream: io.BufferedReader, header: Header, name: str) -> dict[int, RoundLog]:
    chapters: dict[int, RoundLog] = {}
    round: int | None = None
    for number, line in enumerate(stream, start=2):
        if line.isspace():
            if round is not None:
                chapters[round].lines += b"\n"  # so that a replay's line numbers stay right
            continue
        try:
            entry = _entry(line, name, number)
        except RecordingError:
            if line.endswith(b"\n"):
                raise
            break
        line = line.removesuffix(b"\n") + b"\n"
        if isinstance(entry, RoundStart) and round in (None, entry.round - 1):
            if len(entry.seats) != len(header.names):
                raise _damaged("this round has the wrong number of seats", name, number)
            round = entry.round
            chapters[round] = RoundLog(bytearray(line), number)
        elif round is None or isinstance(entry, Header | RoundStart):
            raise _damaged("this line is out of order", name, number)
        else:
            chapters[round].lines += line
    return chapters


def _entry(line: bytes, name: str, number: int) -> Entry:
    try:
        return decode(line)
    except ValueError as error:
        raise _damaged(str(error), name, number) from None


def _damaged(reason: str, name: str, number: int) -> RecordingError:
    help = f"a copy of its first {number - 1} lines plays up to the damage" if number > 3 else ""
    return RecordingError("damaged", f"the recording is damaged: {reason}", name, number, help)


def _host_for(header: Header, given: Host | None, name: str) -> Host:
    if given is None:
        try:
            return installed_host(header.host)
        except UnknownHostError as error:
            help = "for a host of your own, pass `--host module:attribute`"
            raise RecordingError("unknown-host", str(error), name, help=help) from None
    if given.name != header.host:
        raise WrongCallError(f"`{name}` is a recording of the host `{header.host}`, not `{given.name}`")
    return given
