import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import toy_race
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.match.match import Match, Observer
from behave_studio.match.seats import Seat
from behave_studio.runtime.reload.result import Reload
from match_support import RANDOM_RUNNER, racer
from toy_race import PACER_IDS, PACER_JOINS, PACER_LEAVES, Race

TUNED = "params: {pace: 1}\npresets: {fast: {pace: 3}}\ntree: {run: pace}\n"


class Notes(Observer):
    def __init__(self):
        self.lines = []
        self.commands = []

    def round_started(self):
        self.lines.append("round")

    def agent_added(self, actor, agent):
        self.lines.append(f"+{actor.id}")

    def agent_removed(self, actor, agent):
        self.lines.append(f"-{actor.id}")

    def stepped(self, commands, happenings):
        self.commands.append(dict(commands))
        self.lines += [happening.kind for happening in happenings]

    def reloaded(self, seat, reload):
        self.lines.append(f"reloaded {seat}" if reload.behaviour else f"refused {seat}")

    def round_ended(self, result):
        self.lines.append(f"won by {result.winner}")


def observed(seats, **options):
    match, notes = Match(Race(), seats, **options), Notes()
    match.observe(notes)
    return match, notes


def steps(match, count):
    for _ in range(count):
        match.step()


def saved(seat):
    return Reload(seat.behaviour.file, seat.behaviour, seat.behaviour.warnings)


def test_rounds_are_scored_and_each_hears_what_the_last_carried(tmp_path):
    match = Match(Race(), [racer(tmp_path, "a", TUNED), racer(tmp_path, "a", TUNED, "fast")], rounds=2)
    assert match.play_round().winner == 1
    assert not match.finished
    match.next_round()
    assert (match.time, match.result, match.world.number) == (0, None, 2)
    match.play_round()
    assert match.finished
    assert match.scores == [0, 2]


def test_a_round_that_is_over_stands_still(tmp_path):
    match = Match(Race(), [racer(tmp_path, "a", TUNED)])
    match.play_round()
    tick = match.world.tick
    match.step()
    assert (match.world.tick, match.scores) == (tick, [1])


def test_an_observer_hears_of_rounds_agents_and_happenings_in_order(tmp_path):
    match, notes = observed([racer(tmp_path, "a", TUNED)], rounds=2)
    match.play_round()
    match.next_round()
    assert notes.lines == ["round", "+0", "+100", "death", "-100", "won by 0", "-0", "round", "+0"]


def test_actors_of_one_seat_share_a_behaviour_and_one_that_leaves_is_halted_once(tmp_path):
    match = Match(Race(), [racer(tmp_path, "a", "tree: jog\n")])
    steps(match, PACER_JOINS)
    pacer = match.actors[PACER_IDS].body
    assert match.agents[0] is not match.agents[PACER_IDS]
    assert match.agents[0].behaviour is match.agents[PACER_IDS].behaviour
    steps(match, PACER_LEAVES)
    assert (list(match.agents), pacer.halted) == ([0], 1)
    assert match.decisions == match.world.tick + PACER_LEAVES - PACER_JOINS


def test_people_command_their_own_actors_beside_the_bots(tmp_path):
    match, notes = observed([Seat(), racer(tmp_path, "a", TUNED), Seat()])
    assert match.people() == [(0, 0), (1, 2)]
    match.step({0: 5, 2: 7})
    assert notes.commands == [{0: 5, 1: 1, 2: 7}]
    assert match.world.distances == [5, 1, 7]


def test_events_reach_agents_with_their_fields(tmp_path):
    text = "tree: {when: \"event('gun')\", run: \"event('gun', 'loudness')\"}\n"
    match, notes = observed([racer(tmp_path, "a", text)])
    steps(match, 2)
    assert notes.commands == [{0: 2}, {0: 0}]


def test_agents_are_told_game_time(tmp_path):
    match, notes = observed([racer(tmp_path, "a", "tree: {when: time >= 200ms, run: 1}\n")])
    steps(match, 3)
    assert notes.commands == [{0: 0}, {0: 0}, {0: 1}]


def test_a_round_can_start_from_a_described_position(tmp_path):
    runner = racer(tmp_path, "a", TUNED)
    match = Match(Race(), [runner, runner], position={"distances": [0, toy_race.TRACK - 1]})
    match.step()
    assert match.result.winner == 1


@pytest.fixture(scope="module")
def gambler(tmp_path_factory):
    return racer(tmp_path_factory.mktemp("bots"), "gambler", RANDOM_RUNNER)


@settings(max_examples=20)
@given(seed=st.integers())
def test_a_seed_repeats_its_match_and_no_round_or_agent_repeats_another(gambler, seed):
    def two_rounds(seed):
        match, notes = observed([gambler, gambler], seed=seed, rounds=2)
        match.play_round()
        first, notes.commands = notes.commands, []
        match.next_round()
        match.play_round()
        return first, notes.commands

    first, second = two_rounds(seed)
    assert (first, second) == two_rounds(seed)
    assert first != second
    assert two_rounds(seed + 1)[0] not in (first, second)
    assert any(commands[0] != commands[1] for commands in first)


def test_a_reload_reaches_its_seats_now_their_later_actors_and_later_rounds(tmp_path):
    edited = racer(tmp_path, "a", TUNED)
    match, notes = observed([edited, racer(tmp_path, "b", TUNED), edited], rounds=2)
    match.reload(saved(racer(tmp_path, "a", "tree: {run: 2}\n")))
    assert notes.lines[-2:] == ["reloaded 0", "reloaded 2"]
    steps(match, PACER_JOINS + 1)
    assert notes.commands[-1] == {0: 2, 1: 1, 2: 2, 100: 2, 101: 1, 102: 2}
    match.next_round()
    match.step()
    assert notes.commands[-1] == {0: 2, 1: 1, 2: 2}


def test_a_failed_reload_is_shown_until_a_good_one_while_the_old_version_plays(tmp_path):
    seat = racer(tmp_path, "a", TUNED)
    match, notes = observed([seat])
    mistake = Diagnostic("error", "unknown-action", "there is no `rum`", seat.behaviour.file)
    match.reload(Reload(seat.behaviour.file, None, (mistake,)))
    match.step()
    assert (match.diagnostics(0), notes.commands) == ((mistake,), [{0: 1}])
    match.reload(saved(seat))
    assert match.diagnostics(0) == ()


@pytest.mark.parametrize(
    ("text", "code"), [("tree: {run: 2}\n", "unknown-preset"), ("params: {pace: 2}\n", "no-root")]
)
def test_a_seat_keeps_its_version_when_the_new_one_loses_its_preset_or_root(tmp_path, text, code):
    match, notes = observed([racer(tmp_path, "a", TUNED, "fast")])
    match.reload(saved(racer(tmp_path, "a", text)))
    match.step()
    assert [found.code for found in match.diagnostics(0)] == [code]
    assert (notes.lines[-1], notes.commands) == ("refused 0", [{0: 3}])


def test_a_fault_is_listed_once_for_its_seat_and_outlasts_its_agent(tmp_path):
    match = Match(Race(), [racer(tmp_path, "a", "tree: trip\n"), racer(tmp_path, "b", TUNED)], rounds=2)
    match.play_round()
    match.next_round()
    (fault,) = match.diagnostics(0)
    assert "a loose lace" in fault.message
    assert match.diagnostics(1) == ()
