"""`test --debug`: plays a test again as a recording, and opens that."""

from collections.abc import Sequence

from behave_studio.cli.recordings.showing import show
from behave_studio.cli.terminal import say
from behave_studio.lab.scenarios.coverage import Coverage
from behave_studio.lab.scenarios.runner import ScenarioResult, failing_moment, run_scenario
from behave_studio.lab.scenarios.scenario import GamePosition
from behave_studio.overlay.window.display import has_display


def open_in_debugger(results: Sequence[ScenarioResult], seed: int) -> None:
    """The first that fails, paused where it does. If there is just one test, it opens even if it passes."""
    wanted = results if len(results) == 1 else [result for result in results if result.failures]
    on_a_board = [result for result in wanted if isinstance(result.scenario.setting, GamePosition)]
    if not on_a_board:
        say("A scripted test has no game to show, so nothing opens." if wanted else "No test failed.")
    elif not has_display():
        say("There is no display, so the debugger cannot open.")
    else:
        _open(run_scenario(on_a_board[0].scenario, seed, Coverage(), keeps_recording=True))


def _open(result: ScenarioResult) -> None:
    recording, seconds, actor = failing_moment(result)
    say(
        f"Opening `{result.scenario.name}`. The test's 0s is {recording.replay().time:.2f} s on the timeline."
    )
    show(recording, 0, seconds, actor)
