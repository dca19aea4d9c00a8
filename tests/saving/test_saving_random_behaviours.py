"""What must hold for any behaviour, whenever it is saved."""

import json
from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from behave_studio import Agent, Team, load
from behave_studio.language.kinds import KINDS, MODIFIERS
from behave_studio.language.program import Node, walk
from language_support import Body, Place, write
from saving_support import TeamAuthor, host, through_json

TICKS = 24


def written(folder, author):
    bot, inner = author.files()
    write(folder, inner, "inner.yaml")
    return load(write(folder, bot), host)


class Squad:
    """Two agents of one team. What happens to them depends only on the seed and the tick."""

    def __init__(self, behaviour, seed, bodies=None):
        self.seed, self.team = seed, Team()
        bodies = bodies or [Body(), Body()]
        self.agents = [Agent(behaviour, body, seed + n, team=self.team) for n, body in enumerate(bodies)]

    def tick(self, tick):
        random, seen = Random(f"{self.seed} {tick}"), []
        for agent in self.agents:
            body = agent.body
            body.a, body.b = body.a ^ (random.random() < 0.25), body.b ^ (random.random() < 0.25)
            body.x = random.choice((body.x, body.x, 0, 1, 3))
            status = agent.tick(5 + tick / 4)
            seen.append((status, agent.active_states, dict(agent.memory), dict(agent.params)))
            if random.random() < 0.3:
                agent.send("ping")
                agent.send("noise", where=Place(f"room {tick}"), loudness=tick)
            if random.random() < 0.03:
                agent.params["p"] = 3
            if random.random() < 0.03:
                agent.stop()
        return seen, [agent.body.take_log() for agent in self.agents]

    def save(self):
        return through_json([self.team.save(), *(agent.save() for agent in self.agents)])

    def restore(self, data):
        self.team.restore(data[0])
        for agent, saved in zip(self.agents, data[1:], strict=True):
            agent.restore(saved)

    def woken(self, behaviour):
        """New agents, with other seeds, on copies of the bodies."""
        squad = Squad(behaviour, 999, deepcopy([agent.body for agent in self.agents]))
        squad.seed = self.seed
        squad.restore(self.save())
        assert [agent.body for agent in squad.agents] == [agent.body for agent in self.agents]
        return squad

    def stop(self):
        for agent in self.agents:
            agent.stop()
        assert not any(self.team._state.holders.values())
        return [agent.body.take_log() for agent in self.agents]


def test_the_author_writes_every_kind_and_modifier(tmp_path):
    parts = (part for seed in range(30) for part in walk(written(tmp_path, TeamAuthor(seed)).root))
    nodes = [part for part in parts if isinstance(part, Node)]
    keys = {key for node in nodes for key in (node.kind, *node.modifiers, *node.options)}
    assert {*KINDS, *MODIFIERS} - keys == {"name", "disabled", "finally"}
    assert all(any(getattr(node, field) for node in nodes) for field in ("name", "disabled", "cleanup"))


@pytest.mark.parametrize("seed", range(30))
def test_saving_at_every_tick_changes_nothing_that_follows(tmp_path, seed):
    behaviour = written(tmp_path, TeamAuthor(seed))
    plain, saved = Squad(behaviour, seed), Squad(behaviour, seed)
    for tick in range(TICKS):
        saved = saved.woken(behaviour)
        assert saved.save() == plain.save()
        assert saved.tick(tick) == plain.tick(tick)
    assert saved.woken(behaviour).stop() == plain.stop()


@pytest.mark.parametrize("seed", range(30, 40))
def test_agents_that_have_played_on_go_back_to_the_save(tmp_path, seed):
    squad = Squad(written(tmp_path, TeamAuthor(seed)), seed)
    for tick in range(8):
        squad.tick(tick)
    data, bodies = squad.save(), deepcopy([agent.body for agent in squad.agents])
    first = [squad.tick(tick) for tick in range(8, TICKS)]
    for agent, body in zip(squad.agents, bodies, strict=True):
        vars(agent.body).update(vars(body))
    squad.restore(data)
    assert [squad.tick(tick) for tick in range(8, TICKS)] == first


def running_after(logs):
    counts = Counter()
    for word, _, job in (line.partition(" ") for line in logs):
        counts[job] += {"start": 1, "halt": -1, "end": -1}.get(word, 0)
    return +counts


def test_each_running_action_starts_afresh_exactly_once(tmp_path):
    restarts = 0
    for seed in range(10, 70):
        behaviour = written(tmp_path, TeamAuthor(seed, work_ticks=(1000,)))
        plain, history = Squad(behaviour, seed), [[], []]
        for tick in range(12):
            woken = plain.woken(behaviour)
            (seen, logs), (seen_woken, logs_woken) = plain.tick(tick), woken.tick(tick)
            assert seen_woken == seen
            for past, log, log_woken in zip(history, logs, logs_woken, strict=True):
                extra, missing = Counter(log_woken) - Counter(log), Counter(log) - Counter(log_woken)
                was_running = running_after(past)
                # One that is halted before its turn never starts, and so is not halted either.
                assert extra + Counter(
                    {line.replace("halt", "start", 1): n for line, n in missing.items()}
                ) == {f"start {job}": count for job, count in was_running.items()}
                past += log
                assert running_after(log_woken) == running_after(past)
                restarts += extra.total()
    assert restarts > 100


@pytest.mark.parametrize("seed", range(70, 90))
def test_a_save_opens_with_any_edit_and_leaves_nothing_unbalanced(tmp_path, seed):
    author, random = TeamAuthor(seed, work_ticks=(0, 2, 9)), Random(seed)
    squad = Squad(written(tmp_path, author), seed)
    for start in range(0, TICKS, 6):
        author.edit(random)
        squad = squad.woken(written(tmp_path, author))
        if random.random() < 0.5:
            squad = squad.woken(squad.agents[0].behaviour)
        logs = [squad.tick(tick)[1] for tick in range(start, start + 6)]
    for number, last in enumerate(squad.stop()):
        assert not running_after([*(line for log in logs for line in log[number]), *last])
    faults = [fault.message for agent in squad.agents for fault in agent.faults]
    assert all("division by zero" in fault for fault in faults)


JUNK = (None, True, -1, 0, 2, 0.5, 1e308, 10**400, float("nan"), "", "inf", "x", [], [0], [[]], {}, {"": 1})


def damage(data, random):
    places = [(data, None)]
    for holder, key in places:
        value = holder if key is None else holder[key]
        keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        places += [(value, each) for each in keys]
    holder, key = random.choice(places[1:])
    other, other_key = random.choice(places[1:])
    if random.random() < 0.3:
        del holder[key]
    else:
        holder[key] = deepcopy(random.choice((*JUNK, *[other[other_key]] * 6)))


def test_damaged_data_is_refused_with_nothing_changed_or_else_plays_on_soundly(tmp_path):
    outcomes = Counter()
    for seed in range(90, 100):
        behaviour, random = written(tmp_path, TeamAuthor(seed)), Random(seed)
        squad = Squad(behaviour, seed)
        for tick in range(8):
            squad.tick(tick)
        good = squad.save()
        for _ in range(40):
            squad.restore(good)
            number = random.choice((0, 1, 1, 1, 1, 1))
            damage(data := deepcopy(good[number]), random)
            try:
                (squad.team, squad.agents[0])[number].restore(data)
            except ValueError:
                assert squad.save() == good
                outcomes["refused"] += 1
            else:
                json.dumps(squad.save(), allow_nan=False)
                for agent in squad.agents:
                    agent.tick(max(agent.save()["time"], 9))
                    agent.reload(behaviour)
                squad.stop()
                outcomes["opened"] += 1
    assert outcomes["refused"] > outcomes["opened"] > 0
