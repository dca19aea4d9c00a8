"""A behaviour that feeds on itself meets a limit, in time and in what its trace keeps."""

import tracemalloc

import pytest

from behave_studio import Context, Host
from behave_studio.runtime.probe import Probe

host = Host("runaway")
host.event("ping")


@host.action
def quote(me, words: str, context: Context):
    context.because(f"{words}!")


@host.action
def choke(me, words: str):
    raise ValueError(words)


def doubling(also="succeed"):
    return f"""
        events: [again]
        memory: {{n: 0, long: ab, note: ''}}
        machine:
          states:
            s:
              enter: {{emit: again}}
              transitions: [{{on: again, to: s, do: [{also}, {{emit: again}}]}}]"""


def traced(bot):
    Probe(bot.agent).attach((frames := []).append)
    return frames


def test_a_queue_that_doubles_stops_at_a_thousand_events_with_a_fault(make):
    frames = traced(bot := make(doubling(), host))
    bot.logs(13)
    assert [len(frame.events) for frame in frames[-4:]] == [256, 512, 1000, 1000]
    assert {fault.line for fault in bot.agent.faults} == {7, 8}
    assert "1,000 events" in bot.agent.faults[0].message
    assert len(frames[-1].faults) == 2


def test_the_limit_is_for_each_tick_and_does_not_count_what_the_game_sends(make):
    text = "events: [own]\nmachine: {states: {s: {transitions: [{on: ping, do: {emit: own}}]}}}"
    frames = traced(bot := make(text, host))
    for _ in range(3):
        bot.tick(*["ping"] * 1000)
    assert (len(frames[-1].events), bot.agent.faults) == (2000, [])
    bot.tick(*["ping"] * 1001)
    assert len(bot.agent.faults) == 1


@pytest.mark.parametrize(
    "node",
    [
        "{log: '{n}{long}'}",
        "{set: {note: '{n}{long}'}}",
        "{quote: '{n}{long}'}",
        "{choke: '{n}{long}'}",
        "[{set: {note: '{n}{long}'}}, {check: note != long}]",
    ],
)
def test_a_trace_keeps_little_of_a_long_text(make, node):
    bot = make(f"memory: {{n: 0, long: '', note: ''}}\ntree: [{{set: {{n: n + 1}}}}, {node}]", host)
    bot.agent.memory["long"] = "x" * 90_000
    frames = traced(bot)
    bot.tick()
    tracemalloc.start()
    bot.logs(50)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept / len(frames) < 15_000
    assert len(bot.agent.memory["long"]) == 90_000


def test_a_trace_keeps_a_decisions_first_log_lines_and_counts_the_rest(make):
    frames = traced(bot := make(doubling("{set: {n: n + 1}}, {log: '{long} {n}'}"), host))
    bot.agent.memory["long"] = "x" * 1000
    bot.logs(9)
    *lines, last = (text for _, text in frames[-1].logs)
    assert (len(lines), last) == (50, "and 78 more lines")
    assert lines[0] == "x" * 300 + "... (1,004 characters)"


def test_text_that_doubles_in_memory_becomes_a_fault(make):
    bot = make("memory: {note: ab}\ntree: {set: {note: '{note}{note}'}}", host)
    assert bot.statuses(20) == "S" * 15 + "F" * 5
    assert "too long" in bot.agent.faults[0].message
