"""The ways to play a match: in a window, headless, or for a screenshot."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from behave_studio.cli.lineup import Lineup
from behave_studio.cli.output_files import write_output
from behave_studio.cli.reports.match_events import report_match, report_resumed_match
from behave_studio.cli.reports.tables import print_table
from behave_studio.cli.terminal import command_line, print_diagnostics, program, say
from behave_studio.lab.moments.keeping import keep_moment
from behave_studio.match.game import Result, WrongCallError
from behave_studio.match.hosts import game_of
from behave_studio.match.match import Match
from behave_studio.match.moments import BusiestMoment
from behave_studio.match.recording.journal import Journal
from behave_studio.match.recording.writer import RecordingWriter
from behave_studio.match.seats import HUMAN, Seat, take_seats
from behave_studio.runtime.watcher import Watcher

ROUNDS_IN_A_WINDOW = 5
HEADLESS_PICTURE = Path("behave-studio-play.png")


class MatchLauncher:
    """A checked line-up and seed, from which the same match can be started any number of times."""

    def __init__(self, lineup: Lineup, seed: int, recording: Path | None = None) -> None:
        self._lineup = lineup
        self._seed = seed
        self._host = lineup.find_host()
        self._game = game_of(self._host)
        self._bots = lineup.bots or self._game.default_seats
        self._stage = self._game.stage(len(self._bots), lineup.level, lineup.rules)
        self._seats = take_seats(self._bots, self._host)
        self._writer = RecordingWriter(recording, self._host.name) if recording else None

    def play(self, rounds: int | None, studio: bool = False) -> None:
        from behave_studio.overlay.window.display import has_display

        if has_display():
            self._play_in_window(rounds or ROUNDS_IN_A_WINDOW, studio)
        else:
            say("There is no display, so bots play unseen.")
            self._play_headless(rounds or 1)

    def save_screenshot(self, picture: Path, seconds: float | None) -> None:
        """Save the window as it is that far into the first round, or else at its busiest moment."""
        self._replace_people()
        dry_run = self._new_match(rounds=1)
        busiest = BusiestMoment(dry_run)
        dry_run.observe(busiest)
        with self._recording(lambda: Journal(dry_run)):
            while dry_run.result is None and (seconds is None or dry_run.time < seconds):
                dry_run.step()
        if seconds is not None and dry_run.time < seconds:
            say(f"The round is over after {dry_run.time:.1f} s.")
        self._report(dry_run)
        self._save_picture(picture, busiest.tick if seconds is None else dry_run.world.tick)

    def _play_in_window(self, rounds: int, studio: bool) -> None:
        from behave_studio.overlay.window.window import Window

        match = self._new_match(rounds)
        report_match(match)
        behaviours = [seat.behaviour for seat in self._seats if seat.behaviour]
        self._say_how_to_repeat(rounds)
        with Watcher(*behaviours) as watcher:
            say("Edit a bot and save, and it changes as it plays:")
            for file in dict.fromkeys(behaviour.file for behaviour in behaviours):
                say(f"  {file}")
            window = Window(match, watcher, played_on=report_resumed_match)
            window.debugger.moment_keeper = keep_moment
            with self._recording(lambda: window.journal):
                if studio:
                    from behave_studio.cli.studio_setup import run_with_studio

                    run_with_studio(window, self._lineup.host)
                else:
                    window.run()
        match = window.match  # another, if the user played on from an earlier moment
        print_diagnostics(fault for seat in range(len(match.seats)) for fault in match.faults(seat))

    def _play_headless(self, rounds: int) -> None:
        self._replace_people()
        match = self._new_match(rounds)
        busiest = BusiestMoment(match)
        match.observe(busiest)
        report_match(match)
        self._say_how_to_repeat(rounds)
        with self._recording(lambda: Journal(match)):
            while not match.finished:
                if match.result is not None:
                    match.next_round()
                _print_figures(match, match.play_round())
        self._report(match)
        self._save_picture(HEADLESS_PICTURE, busiest.tick, rounds)

    @contextmanager
    def _recording(self, journal: Callable[[], Journal]) -> Iterator[None]:
        """Enter it last, so that a match that fails to start does not overwrite a recording."""
        if (writer := self._writer) is None:
            yield
            return
        with closing(writer):
            journal().record(writer)
            yield
        if writer.failure:
            raise WrongCallError(f"the recording `{writer.file}` stops early: {writer.failure}")
        host = ("--host", self._lineup.host) if self._lineup.host else ()
        say(f"Recorded. To watch it: {command_line([program(), 'replay', str(writer.file), *host])}")

    def _save_picture(self, picture: Path, tick: int, rounds: int = 1) -> None:
        from behave_studio.overlay.window.window import Window

        match = self._new_match(rounds)
        window = Window(match, offscreen=True)
        window.advance(tick)
        write_output(picture, window.picture(), (".png",))
        say(f"Saved the debugger at {match.time:.1f} s, with seed {self._seed}, as {picture}")

    def _replace_people(self) -> None:
        if HUMAN in self._bots:
            understudy = self._game.understudy
            say(f"The bot {understudy} takes the place of each person.")
            (stand_in,) = take_seats([understudy], self._host)
            self._seats = [stand_in if seat == Seat() else seat for seat in self._seats]
            self._bots = [understudy if bot == HUMAN else bot for bot in self._bots]

    def _new_match(self, rounds: int) -> Match:
        return Match(
            self._game,
            self._seats,
            seed=self._seed,
            rounds=rounds,
            stage=self._stage,
            teams=self._lineup.teams,
        )

    def _say_how_to_repeat(self, rounds: int) -> None:
        say(f"This match: {self._lineup.play_command(self._bots, self._seed, rounds)}")

    def _report(self, match: Match) -> None:
        print_diagnostics(found for seat in range(len(match.seats)) for found in match.diagnostics(seat))


def _print_figures(match: Match, result: Result) -> None:
    rows = [
        {
            "seat": match.names[seat],
            **({"team": str(match.teams[seat])} if match.has_teams else {}),
            "rounds won": str(match.scores[seat]),
            **{key: f"{round(n, 1):g}" for key, n in counters.items()},
        }
        for seat, counters in enumerate(result.counters)
    ]
    print_table(rows)
