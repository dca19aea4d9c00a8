"""The ways to play a recording: in a window, unseen, or up to a picture."""

from collections.abc import Callable
from pathlib import Path

from behave_studio.cli.commentary import commentate, commentate_again
from behave_studio.cli.terminal import say
from behave_studio.match.moments import LivelyMoment
from behave_studio.match.recording.replay import Recording, Replay
from behave_studio.writing import draft_of


def show(recording: Recording, round: int, seconds: float | None) -> None:
    from behave_studio.overlay.window.display import has_display
    from behave_studio.overlay.window.window import Window

    replay = recording.replay(round)
    commentate(replay)
    if not has_display():
        say("There is no display, so the recording plays unseen.")
        _play_unseen(replay)
        return
    window = Window(replay, played_on=commentate_again)
    if seconds is not None:
        _wind(replay, seconds, lambda: window.advance(1))
        window.playback.paused = True
    window.run()
    _raise_problem(replay)


def photograph(recording: Recording, round: int, seconds: float | None, picture: Path) -> None:
    """Save the window as it was that far into the round, or else at a lively moment."""
    from behave_studio.overlay.window.window import Window

    if seconds is None:
        rehearsal = recording.replay(round)
        rehearsal.observe(lively := LivelyMoment(rehearsal))
        _wind(rehearsal, float("inf"), rehearsal.step)
        _raise_problem(rehearsal)
        seconds = lively.tick / recording.game.ticks_per_second
    replay = recording.replay(round)
    window = Window(replay, offscreen=True)
    _wind(replay, seconds, lambda: window.advance(1))
    if replay.time < seconds and not replay.problem:
        say(f"{'The round is over' if replay.result else 'The recording ends'} after {replay.time:.1f} s.")
    with draft_of(picture) as draft:
        window.save_picture(draft)
    say(f"Saved the debugger at {replay.time:.1f} s of round {replay.round + 1} as {picture}")
    _raise_problem(replay)


def _play_unseen(replay: Replay) -> None:
    while not replay.has_stopped and not replay.finished:
        if replay.result is not None:
            replay.next_round()
        _wind(replay, float("inf"), replay.step)
        _raise_problem(replay)
    if replay.has_stopped:
        say(f"The recording ends after {replay.time:.1f} s of round {replay.round + 1}.")
    say("Everything went as recorded.")


def _wind(replay: Replay, seconds: float, step: Callable[[], object]) -> None:
    """To that time, or as near as this round goes."""
    round = replay.round
    while (
        replay.time < seconds and replay.result is None and not replay.has_stopped and replay.round == round
    ):
        step()


def _raise_problem(replay: Replay) -> None:
    if replay.problem:
        raise replay.problem
