"""Synthesised sounds for a step's happenings."""

import io
import math
import os
import wave
from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import pygame

_RATE = 11025
_ATTACK_SAMPLES = 40
_PEAK = 20000
_STANDARD_ERROR = 2


class Note(NamedTuple):
    """A tone that glides between two pitches, in hertz, as it fades."""

    start: float
    end: float
    seconds: float
    loudness: float = 0.6
    noise: float = 0
    """The share of it that is rumble."""


TUNES: Mapping[str, Sequence[Note]] = {
    "bomb": [Note(330, 140, 0.09)],
    "kick": [Note(200, 420, 0.08, noise=0.3)],
    "throw": [Note(300, 900, 0.2, 0.4)],
    "explosion": [Note(120, 30, 0.55, 1, noise=0.7)],
    "item": [Note(pitch, pitch, 0.06, 0.4) for pitch in (659, 880, 1319)],
    "life_lost": [Note(620, 300, 0.12), Note(440, 660, 0.18)],
    "death": [Note(620, 560, 0.1), Note(490, 440, 0.1), Note(390, 110, 0.35)],
    "sudden_death": [Note(620, 930, 0.22, 0.5)] * 3,
    "wall": [Note(110, 50, 0.12, noise=0.4)],
}


class Speaker:
    """Opens the audio device when first asked to play, and is silent if there is none."""

    def __init__(self, volume: float) -> None:
        self.volume = volume
        self._opened = False
        # Now, since making one would hold up a frame of play.
        self._wavs = {kind: _as_wav(tuple(tune)) for kind, tune in TUNES.items()}
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def play(self, kinds: Iterable[str]) -> None:
        """Each kind once: a chain of blasts is no louder than one."""
        if self.volume <= 0:
            return
        if not self._opened:
            self._opened = True
            with suppress(pygame.error), _standard_error_hushed():
                pygame.mixer.init()
        if not pygame.mixer.get_init():
            return
        for kind in TUNES.keys() & kinds:
            if kind not in self._sounds:
                self._sounds[kind] = pygame.mixer.Sound(file=io.BytesIO(self._wavs[kind]))
            self._sounds[kind].set_volume(self.volume)
            self._sounds[kind].play()


@contextmanager
def _standard_error_hushed() -> Iterator[None]:
    """With no sound card, ALSA writes a page of complaints straight to the descriptor."""
    try:
        kept = os.dup(_STANDARD_ERROR)
    except OSError:  # a windowed program on Windows has none
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
    finally:
        os.dup2(kept, _STANDARD_ERROR)
        os.close(kept)


@cache
def _as_wav(tune: tuple[Note, ...]) -> bytes:
    """A WAV file, so that the mixer converts it to whatever the device takes."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, _RATE, 0, "NONE", ""))
        writer.writeframes(array("h", (sample for note in tune for sample in _samples(note))))
    return file.getvalue()


def _samples(note: Note) -> Iterator[int]:
    count, chance = round(note.seconds * _RATE), Random(0)
    phase = rumble = 0.0
    for index in range(count):
        left = 1 - index / count
        phase += math.tau * (note.end + (note.start - note.end) * left) / _RATE
        tone = 0.8 * math.sin(phase) + 0.2 * math.sin(3 * phase)
        rumble += (chance.uniform(-1, 1) - rumble) * (0.05 + 0.3 * left)
        level = note.loudness * left**1.5 * min(1, index / _ATTACK_SAMPLES)
        yield round(_PEAK * level * (tone * (1 - note.noise) + math.tanh(3 * rumble) * note.noise))
