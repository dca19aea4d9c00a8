import sys

import pytest

import language_support as toy
from behave_studio import Host, Status
from behave_studio.runtime.probe import Probe
from runtime_support import FAILURE, RUNNING, SUCCESS, noisy

host = Host("faulty")
host.event("ping")
host.sense(toy.x)
host.action(toy.say)
host.action(toy.work)


@host.sense
def broken(me) -> bool:
    raise KeyError("no such thing")


@host.action
def give(me):
    return me.x


@host.action
def trip(me):
    yield
    raise OSError("tripped")


@host.action
def cling(me):
    try:
        yield
    finally:
        raise OSError("would not let go")


@pytest.mark.parametrize(
    ("node", "cause"),
    [
        ("{check: broken}", "KeyError"),
        ("{wait_until: 1 / x > 0}", "division by zero"),
        ("{wait: 1 % x}", "division by zero"),
        ("{wait: 1e308 * (x + 10)}", "too big"),
        ("{if: broken, then: succeed, else: succeed}", "KeyError"),
        ("{work: {ticks: 1 / x}}", "division by zero"),
        ("{log: '{broken}'}", "KeyError"),
        ("{utility: [{say: hi, score: 1 / x}]}", "division by zero"),
        ("{random: [{say: hi, weight: 1 / x}]}", "division by zero"),
        *((f"{{say: hi, {key}: broken}}", "KeyError") for key in ("when", "while")),
        *((f"{{say: hi, {key}: 1 / x}}", "by zero") for key in ("cooldown", "chance", "timeout", "repeat")),
    ],
)
def test_a_fault_fails_its_node_and_is_logged_once_with_its_place(make, caplog, node, cause):
    bot = make(f"tree:\n  selector:\n    - {node}\n    - say: went on", host)
    assert bot.logs(3) == [["went on"]] * 3
    (fault,), (record,) = bot.agent.faults, caplog.records
    assert (fault.file.endswith("bot.yaml"), fault.line, cause in fault.message) == (True, 3, True)
    assert "bot.yaml:3" in record.getMessage()


@pytest.mark.parametrize(
    ("given", "status", "faults"),
    [
        *((given, SUCCESS, 0) for given in (True, None, Status.SUCCESS)),
        *((given, FAILURE, 0) for given in (False, Status.FAILURE)),
        *((given, FAILURE, 1) for given in (1, 0, "yes", Status.RUNNING, Status.INVALID)),
    ],
)
def test_an_action_gives_a_boolean_none_or_a_finished_status(make, given, status, faults):
    bot = make("tree: give", host)
    bot.tick(x=given)
    assert (bot.status, len(bot.agent.faults)) == (status, faults)


def test_a_running_action_that_raises_fails_and_starts_afresh(make):
    assert make("tree: trip", host).statuses(4) == "RFRF"


def test_a_halt_that_raises_does_not_keep_others_from_being_halted(make):
    bot = make("tree: {parallel: [cling, work]}", host)
    bot.tick()
    assert bot.stop() == ["halt work"]
    assert "would not let go" in bot.agent.faults[0].message


@pytest.mark.parametrize("cause", ["when: broken", "when: not broken", "after: 1 / x"])
def test_a_transition_with_a_fault_does_not_fire(make, cause):
    bot = make(f"machine: {{states: {{s: {{transitions: [{{{cause}, to: t}}]}}, t: {{}}}}}}", host)
    assert (bot.states_after(), len(bot.agent.faults)) == ("s", 1)


def test_strict_raises_the_first_original_exception_with_its_place(make):
    bot = make("tree:\n  selector: [{check: broken}, {wait: 1 / x}]", host, strict=True)
    with pytest.raises(KeyError) as raised:
        bot.tick()
    assert raised.value.__notes__[0].endswith("bot.yaml:2")
    assert raised.traceback[-1].name == "broken"


def test_after_a_strict_fault_what_was_running_is_still_halted(make):
    bot = make("tree: {parallel: [work, {wait: 9 / x}]}", host, strict=True)
    with pytest.raises(ZeroDivisionError):
        bot.tick()
    assert bot.stop() == ["start work", "halt work"]
    assert (bot.tick(x=1), bot.status) == (["start work"], RUNNING)


def test_a_strict_fault_does_not_leave_a_machine_between_states(make):
    bot = make(
        f"""
        machine:
          states:
            one: {{{noisy("one")}, transitions: [{{on: ping, to: two, do: {{check: broken}}}}]}}
            two: {{{noisy("two")}, transitions: [{{after: 1s, to: one}}]}}""",
        host,
        strict=True,
    )
    Probe(bot.agent).attach((frames := []).append)
    with pytest.raises(KeyError):
        bot.tick("ping")
    assert bot.tick() == ["+one", "-one", "+two", "-two", "+one"]
    assert [len(frame.faults) for frame in frames] == [1, 0]


def test_a_strict_fault_does_not_leave_a_reload_half_done(make):
    bot = make("tree: {parallel: [cling, work]}", host, strict=True)
    bot.tick()
    with pytest.raises(OSError, match="would not let go"):
        bot.reload("tree: {say: new}")
    assert bot.tick() == ["halt work", "new"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot remove the current folder")
def test_a_fault_is_still_only_a_fault_once_the_current_folder_is_gone(make, tmp_path, monkeypatch):
    bot = make("tree: {check: 1 / x > 0}")
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    gone.rmdir()
    assert bot.statuses(1) == "F"
    assert "division by zero" in str(bot.agent.faults[0])
