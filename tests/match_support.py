import time
from contextlib import suppress

import psutil

import toy_race
from behave_studio.language.loader import load
from behave_studio.match.seats import Seat

RANDOM_RUNNER = "tree: {run: 'random() * 4'}\n"


def write(folder, name, text):
    file = folder / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return file


def racer(folder, name, text, preset=None):
    return Seat(load(write(folder, f"{name}.yaml", text), toy_race.host), preset)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def eventually(look):
    """The first true answer. The patience only keeps a failure from hanging."""
    give_up = time.monotonic() + 60
    while not (answer := look()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)
    return answer
