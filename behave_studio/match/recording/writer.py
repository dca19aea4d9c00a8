"""The file that a journal is written to as the match goes."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from behave_studio.match.game import WrongCallError
from behave_studio.match.recording.entries import Header, begins_a_recording, encode
from behave_studio.writing import as_write_error, is_stream, write_file

_OPENING_BYTES = 4096


class RecordingWriter:
    """Writes nothing before `start`, and replaces only a recording. Raises WrongCallError or WriteError."""

    def __init__(self, file: Path, host: str) -> None:
        self.file = file
        self.failure: str | None = None
        """Why writing stopped, such as a full disk. The match goes on."""
        self._host = host
        self._stream: BinaryIO | None = None
        self._size = 0
        self._round_starts: dict[int, int] = {}
        with as_write_error(file):
            self._is_stream = is_stream(file)
            if not self._is_stream and file.exists() and not _is_recording_or_empty(file):
                raise WrongCallError(f"`{file}` exists and is not a recording, so it is left alone")

    def start(self, header: Header, rounds: Mapping[int, bytearray]) -> None:
        """An older recording is replaced only once this one is playable."""
        opening = bytearray(encode(header.model_copy(update={"host": self._host})))
        for round, lines in rounds.items():
            self._round_starts[round] = len(opening)
            opening += lines
        if self._is_stream:  # opened only once, since closing a pipe would end it
            with as_write_error(self.file):
                self._stream = self.file.open("wb")
            self.write(bytes(opening))
        else:
            write_file(self.file, bytes(opening))
            self._size = len(opening)
            with self._stopping_on_failure():
                self._stream = self.file.open("ab")

    def mark(self, round: int) -> None:
        """Note where that round starts in the file, for `cut`."""
        self._round_starts[round] = self._size

    def write(self, line: bytes) -> None:
        if self._stream:
            with self._stopping_on_failure():
                self._stream.write(line)
                self._stream.flush()
                self._size += len(line)

    def cut(self, round: int, length: int) -> None:
        """Truncate the file `length` bytes into that round."""
        if self._stream:
            with self._stopping_on_failure():
                self._size = self._stream.seek(self._stream.truncate(self._round_starts[round] + length))

    def close(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            with suppress(OSError):  # every line was flushed, or its failure noted
                stream.close()

    @contextmanager
    def _stopping_on_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = error.strerror or str(error)
            self.close()


def _is_recording_or_empty(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return begins_a_recording(stream.readline(_OPENING_BYTES))
