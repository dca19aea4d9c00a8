"""The ways to play a recording: in a window, headless, or for a screenshot."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from behave_studio.cli.output_files import write_output
from behave_studio.cli.reports.match_events import report_match, report_resumed_match
from behave_studio.cli.terminal import say
from behave_studio.lab.moments.keeping import keep_moment
from behave_studio.match.moments import BusiestMoment
from behave_studio.match.recording.replay import Recording, Replay

if TYPE_CHECKING:
    from behave_studio.overlay.window.window import Window


def show(
    recording: Recording,
    round: int,
    seconds: float | None,
    actor: int | None = None,
    *,
    studio: bool = False,
    host: str | None = None,
) -> None:
    """With `actor`, it opens on why that one decided as it did. `host` is the `--host` value."""
    from behave_studio.overlay.window.display import has_display
    from behave_studio.overlay.window.window import Window

    replay = recording.replay(round)
    report_match(replay)
    if not has_display():
        say("There is no display, so the recording plays unseen.")
        _play_headless(replay)
        return
    window = Window(replay, played_on=report_resumed_match)
    window.debugger.moment_keeper = keep_moment
    _select(window, actor)
    if seconds is not None:
        _step_to(replay, seconds, lambda: _advance(window, actor))
        window.playback.paused = True
    if studio:
        from behave_studio.cli.studio_setup import run_with_studio

        run_with_studio(window, host, actor)
    else:
        window.run()
    replay.raise_problem()


def save_screenshot(
    recording: Recording, round: int, seconds: float | None, picture: Path, actor: int | None = None
) -> None:
    """Save the window as it was that far into the round, or else at its busiest moment."""
    from behave_studio.overlay.window.window import Window

    if seconds is None:
        dry_run = recording.replay(round)
        dry_run.observe(busiest := BusiestMoment(dry_run))
        _step_to(dry_run, float("inf"), dry_run.step)
        dry_run.raise_problem()
        seconds = busiest.tick / recording.game.ticks_per_second
    replay = recording.replay(round)
    window = Window(replay, offscreen=True)
    _select(window, actor)
    _step_to(replay, seconds, lambda: _advance(window, actor))
    if replay.time < seconds and not replay.problem:
        say(f"{'The round is over' if replay.result else 'The recording ends'} after {replay.time:.1f} s.")
    write_output(picture, window.picture(), (".png",))
    say(f"Saved the debugger at {replay.time:.1f} s of round {replay.round + 1} as {picture}")
    replay.raise_problem()


def _advance(window: "Window", actor: int | None) -> None:
    window.advance(1)
    _select(window, actor)


def _select(window: "Window", actor: int | None) -> None:
    """As soon as it is in play, since one of a crowd is traced only once it is selected."""
    from behave_studio.overlay.view_state import WHY_TAB

    state = window.overlay.state
    if (
        actor is not None
        and actor in state.agents.by_key
        and (state.selected_key, state.tab) != (actor, WHY_TAB)
    ):
        state.select(actor)
        state.show_tab(WHY_TAB)


def _play_headless(replay: Replay) -> None:
    while not replay.has_stopped and not replay.finished:
        if replay.result is not None:
            replay.next_round()
        _step_to(replay, float("inf"), replay.step)
        replay.raise_problem()
    if replay.has_stopped:
        say(f"The recording ends after {replay.time:.1f} s of round {replay.round + 1}.")
    say("Everything went as recorded.")


def _step_to(replay: Replay, seconds: float, step: Callable[[], object]) -> None:
    """Stops early if this round ends first."""
    round = replay.round
    while (
        replay.time < seconds and replay.result is None and not replay.has_stopped and replay.round == round
    ):
        step()
