"""The models of a `*.test.yaml` file, and its JSON Schema."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from behave_studio.host import Host
from behave_studio.language.data import DataModel, Seconds
from behave_studio.language.diagnostics import did_you_mean

LONGEST_TEST = 600
MOST_SEEDS = 100
MOST_TEAMMATES = 1000
NOBODY = "nobody"
BARE_VERBS = ("survives", "dies", "wins")

Time = Annotated[Seconds, Field(ge=0, le=LONGEST_TEST)]
Values = dict[str, Any]
"""Read once the type of each name is known."""
Condition = Annotated[str, Field(json_schema_extra={"type": ["string", "boolean"]})]


def _or_short(full: Any, short: Any, *keys: str) -> BeforeValidator:
    """Lets one value stand for a mapping that gives it to each of `keys`."""
    return BeforeValidator(
        lambda value: dict.fromkeys(keys, value) if isinstance(value, str) else value,
        json_schema_input_type=full | short,
    )


def _or_one(item: Any) -> BeforeValidator:
    return BeforeValidator(
        lambda value: [value] if isinstance(value, str | dict) else value,
        json_schema_input_type=list[item] | item,
    )


def _bare_verb(value: Any) -> Any:
    if isinstance(value, str) and value not in BARE_VERBS:
        help = did_you_mean(value, BARE_VERBS) or "write `key: value`, such as `enters: flee`"
        raise ValueError(f"`{value[:60]}` is not an expectation; {help}")
    return {value: None} if isinstance(value, str) else value


_Event = Annotated[
    dict[str, Values | None],
    BeforeValidator(
        lambda value: {value: None} if isinstance(value, str) else value,
        json_schema_input_type=dict[str, Values | None] | str,
    ),
]


class Bounds(DataModel):
    at_least: float | None = None
    at_most: float | None = None


class Expect(DataModel):
    survives: Time | None = None
    """The bot is still in the game after this long, or at the end."""
    dies: Time | None = None
    """The bot is out of the game within this long, or by the end."""
    wins: Time | None = None
    """The bot wins the round within this long, or by the end."""
    enters: str = ""
    """The bot enters this state."""
    never_enters: str = ""
    """The bot does not enter this state."""
    runs: str = ""
    """This action, tree or named node starts, and does not fail on the spot."""
    never_runs: str = ""
    """This action, tree or named node does not start, or fails on the spot."""
    happens: str = ""
    """The game reports this of the bot."""
    never_happens: str = ""
    """The game does not report this of the bot."""
    tells_team: _Event = Field(default_factory=dict)
    """The bot emits this event to its team: a name, or `name: {field: value}`."""
    never_tells_team: _Event = Field(default_factory=dict)
    """The bot does not emit this event to its team, or not with these fields."""
    eventually: Condition = ""
    """This expression is true after some decision."""
    always: Condition = ""
    """This expression is true after every decision."""
    state: str = ""
    """This state is active at that moment."""
    running: str = ""
    """This action, tree or named node is running at that moment."""
    holds: Condition = ""
    """This expression is true at that moment."""
    memory: Values = Field(default_factory=dict)
    """These keys have these values at that moment."""
    chooses: dict[str, str | list[str] | None] = Field(default_factory=dict)
    """Each query chooses this thing, or `none`, at that moment. A list is all that pass, best first."""
    counters: dict[str, Annotated[Bounds, _or_short(Bounds, float, "at_least", "at_most")]] = Field(
        default_factory=dict
    )
    """The game's own figures for the bot at that moment."""
    after: Time | None = None
    """Look only from this time on."""
    within: Time | None = None
    """Look only up to this time."""
    at: Time | None = None
    """The moment for `state`, `holds`, `chooses` and their like. By default, the step or the end."""
    seat: Annotated[int, Field(ge=1)] | None = None
    """Whom this is about, if not `bot`. As a rule, 2 is the first of `others`."""


_Expectation = Annotated[
    Expect, BeforeValidator(_bare_verb, json_schema_input_type=Expect | Literal["survives", "dies", "wins"])
]
Expectations = Annotated[list[_Expectation], _or_one(_Expectation)]
EndResult = Literal["success", "failure"]
StubResult = Literal["success", "failure", "running"]


class Stub(DataModel):
    result: StubResult = "success"
    """`running` goes on until it is halted."""
    takes: Time = 0
    """How long it runs first."""
    gives: Any = None
    """The value that it gives `into` when it succeeds."""


Stubs = dict[str, Annotated[Stub, _or_short(Stub, StubResult, "result")]]


class Ending(DataModel):
    result: EndResult = "success"
    gives: Any = None
    """The value that it gives `into` when it succeeds."""


class Teammates(DataModel):
    hold: dict[str, Annotated[int, Field(ge=0, le=MOST_TEAMMATES)]] = Field(default_factory=dict)
    """How many of each token they hold from now on."""
    write: Values = Field(default_factory=dict)
    """Values that they write to shared memory."""


class Step(DataModel):
    at: Time
    """The time since the test began."""
    senses: Values = Field(default_factory=dict)
    """What these senses say from now on."""
    actions: Stubs = Field(default_factory=dict)
    """How these actions go from now on."""
    finish: dict[str, Annotated[Ending, _or_short(Ending, EndResult, "result")]] = Field(default_factory=dict)
    """How these actions end now, if they are running. When next started, they go as before."""
    teammates: Teammates = Field(default_factory=Teammates)
    """What the rest of the bot's team does now."""
    send: Annotated[list[_Event], _or_one(_Event)] = Field(default_factory=list)
    """Events from the game or a teammate, each a name or `name: {field: value}`."""
    expect: Expectations = Field(default_factory=list)
    """What must be so once the bot has decided. Times in here count from this step."""


class BotSetup(DataModel):
    bot: str = ""
    """A path from this file or a bundled bot's name, with an optional @preset."""
    params: Values = Field(default_factory=dict)
    """Values for the bot's params, on top of its preset."""
    memory: Values = Field(default_factory=dict)
    """What the bot remembers at the start."""
    state: Annotated[list[str], _or_one(str)] = Field(default_factory=list)
    """The state that it starts in. For regions, or a machine inside a state, a list."""


class OtherSetup(BotSetup):
    moves: str = ""
    """In place of a bot, a person's commands, as JSON: a list of [ticks, command]."""


class Case(BotSetup):
    description: str = ""
    position: Values | None = None
    """The game as the test begins. Without it, the test is scripted."""
    others: list[Annotated[OtherSetup, _or_short(OtherSetup, str, "bot")]] = Field(default_factory=list)
    """The bots in the other seats, in order, or `nobody`. Nobody plays a seat that is left over."""
    seat: Annotated[int, Field(ge=1)] = 1
    """The seat that `bot` takes."""
    actor: int | None = None
    """Of that seat's crowd, the one that `state`, `memory` and the expectations are about."""
    saved: str = ""
    """The bots' progress, as written when a moment becomes a test."""
    senses: Values = Field(default_factory=dict)
    """What the senses say at the start of a scripted test."""
    actions: Stubs = Field(default_factory=dict)
    """How actions go in a scripted test. By default, one that can keep running does, and others succeed."""
    teammates: Teammates = Field(default_factory=Teammates)
    """What the rest of the bot's team has done by the start of a scripted test."""
    steps: list[Step] = Field(default_factory=list)
    """What changes in a scripted test, in order of time."""
    tick: Annotated[Seconds, Field(ge=0.001)] = 0.1
    """The time between a scripted test's decisions."""
    duration: Time | None = None
    """How long the test lasts."""
    seeds: Annotated[int, Field(ge=1, le=MOST_SEEDS)] = 1
    """Run it with this many seeds. It must pass with each."""
    expect: Expectations = Field(default_factory=list)
    """What must be so for the test to pass."""


class ScenarioFile(DataModel):
    """Scenario tests for Behave Studio."""

    format: int = 1
    description: str = ""
    host: str = ""
    """By default, that of the first bot."""
    bot: str = ""
    """The bot of each test that names none."""
    tests: dict[str, Case]
    """The tests, by name."""


def scenario_schema(host: Host, position: Mapping[str, Any] | None) -> dict[str, Any]:
    """`position` is the game's schema for one, if it has any."""
    schema = ScenarioFile.model_json_schema()
    definitions = schema["$defs"]
    for model in ("Case", "Step"):
        for key, words in (("senses", host.senses), ("actions", host.actions)):
            mapping = definitions[model]["properties"][key]
            value = mapping["additionalProperties"] if key == "actions" else {}
            mapping["properties"] = {n: {**value, "description": w.description} for n, w in words.items()}
            mapping["additionalProperties"] = False
    if position:
        own = _with_prefix(position)
        definitions |= {f"position.{name}": inner for name, inner in own.pop("$defs", {}).items()}
        definitions["Case"]["properties"]["position"] = own
    return schema


def _with_prefix(schema: Any) -> Any:
    """Keeps the game's definitions apart from ours."""
    if isinstance(schema, list):
        return list(map(_with_prefix, schema))
    if not isinstance(schema, Mapping):
        return schema
    return {
        key: value.replace("#/$defs/", "#/$defs/position.") if key == "$ref" else _with_prefix(value)
        for key, value in schema.items()
    }
