"""Every key of the language, with its shape and its help. Checking and the JSON Schema both read these."""

from typing import Annotated, Any, Literal

from pydantic import Field, create_model

from behave_studio.language.shapes import Section, Shape, one_of
from behave_studio.language.yaml.values import Entries, Items, Scalar, Value
from behave_studio.spatial.maps import Combine, Falloff, Spread


def ref(name: str) -> dict[str, Any]:
    return {"$ref": f"#/definitions/{name}"}


def _named(definition: str) -> Shape:
    schema = {"type": ["object", "null"], "additionalProperties": ref(definition)}
    return Shape("a mapping of names", (Entries,), schema, may_be_empty=True)


def _listed(definition: str) -> Shape:
    return Shape("a list", (Items,), {"type": ["array", "null"], "items": ref(definition)}, may_be_empty=True)


def _one_or_more(one: Shape, phrase: str) -> Shape:
    several = {"type": "array", "items": one.schema, "minItems": 1}
    return Shape(phrase, (Scalar, Items), {"anyOf": [one.schema, several]})


def _key(help: str, alias: str | None = None) -> Any:
    return Field(None, description=help, alias=alias)


def section_of(keys: dict[str, tuple[Shape, str]]) -> type[Section]:
    fields: dict[str, Any] = {key: (Annotated[Any, shape], _key(help)) for key, (shape, help) in keys.items()}
    return create_model("Keys", __base__=Section, **fields)


_ANY = (Scalar, Items, Entries)
_ANY_SCALAR = {"type": ["string", "number", "boolean", "null"]}
_WORDS = {"type": ["string", "array", "null"], "items": {"type": "string"}}

TEXT = Shape("text", (Scalar,), ref("value"))
NAME = Shape("a name", (Scalar,), ref("value"))
VALUE = Shape("a number, true or false, or text", (Scalar,), ref("value"))
CONDITION = Shape("an expression", (Scalar,), {"type": ["string", "boolean"]})
NUMBER = Shape("a number or an expression", (Scalar,), {"type": ["string", "number"]})
EXPRESSION = Shape("a value or an expression", (Scalar,), ref("value"))
VALUE_OR_LIST = Shape("a value, or a list of them", (Scalar, Items), ref("value_or_list"))
FLAG = Shape("true or false", (Scalar,), ref("flag"))
EVENT = Shape("an event's name", (Scalar,), ref("event"))
TYPE = Shape("a type's name", (Scalar,), ref("type"))
FIELDS = Shape("a mapping from each field to its type", (Entries,), _named("field").schema)
LIST = Shape("a list, or an expression for one", (Scalar, Items), {"type": ["string", "array"]})
TOKEN = Shape("a token's name", (Scalar,), {"type": "string"})
MEMORY_KEY = Shape("a memory key", (Scalar,), {"type": "string"})
QUORUM = Shape(
    "`all`, `any` or a number",
    (Scalar,),
    {"anyOf": [{"enum": ["all", "any"]}, {"type": ["integer", "string"]}]},
)
RETURN_TARGETS = {
    "back": "The states that were active before this one. Detours unwind.",
    "previous": "The states that were active before this one. Two can swap.",
}
"""What a transition's `to` can be, besides states."""
FILE = Shape("a file's name", (Scalar,), {"type": "string"})
NODE = Shape("a node", _ANY, ref("node"))
NODES = Shape("a list of nodes", (Items,), {"type": "array", "items": ref("node")})
MACHINE = Shape("a mapping with `states` or `regions`", (Entries,), ref("machine"))
STATE_NAMES = _one_or_more(NAME, "a state's name, or a list of them")
EVENTS = _one_or_more(EVENT, "an event's name, or a list of them")
VALUES = Shape(
    "a mapping of names to values", (Entries,), {**_named("value_or_list").schema, "type": "object"}
)

Text = Annotated[Scalar | None, Shape("text", (Scalar,), _ANY_SCALAR, may_be_empty=True)]
Name = Annotated[Scalar | None, NAME]
Names = Annotated[Value | None, Shape("a list of names", (Scalar, Items), _WORDS, may_be_empty=True)]
Condition = Annotated[Scalar | None, CONDITION]
Number = Annotated[Scalar | None, NUMBER]
TypeName = Annotated[Scalar | None, TYPE]
NodeValue = Annotated[Value | None, NODE]
_EVENTS = Shape(
    "a list of names, or a mapping from each name to its fields",
    _ANY,
    {**_WORDS, "type": [*_WORDS["type"], "object"], "additionalProperties": FIELDS.schema},
    may_be_empty=True,
)
Variables = Annotated[Entries | None, _named("variable")]
Transitions = Annotated[Items | None, _listed("transition")]


class FileModel(Section):
    format: Annotated[Scalar | None, Shape("1", (Scalar,), {"enum": [1, "1"]})] = _key(
        "The format's version."
    )
    name: Name = _key("The behaviour's name; by default, the file's.")
    description: Text = _key("What it does, for people.")
    host: Name = _key("The game whose senses and actions it uses.")
    extends: Annotated[Scalar | None, FILE] = _key("A file or bundled bot to inherit everything from.")
    use: Names = _key("Libraries whose definitions join this file's.")
    params: Annotated[Entries | None, _named("param")] = _key("Constants to tune.")
    presets: Annotated[Entries | None, _named("preset")] = _key("Named sets of params, chosen as bot@preset.")
    memory: Annotated[Entries | None, _named("memory_key")] = _key(
        "What each agent remembers, with its initial value."
    )
    terms: Annotated[Entries | None, _named("value_or_list")] = _key(
        "Named expressions, worked out when read."
    )
    events: Annotated[Value | None, _EVENTS] = _key(
        "The events that this behaviour or its team emits: names, or each name with its fields' types."
    )
    tokens: Annotated[Entries | None, _named("value")] = _key(
        "What only so many members of a team may do at once, each with that number."
    )
    maps: Annotated[Entries | None, _named("map")] = _key("Priority maps.")
    queries: Annotated[Entries | None, _named("query")] = _key("Choices among things, by score.")
    trees: Annotated[Entries | None, _named("named_tree")] = _key("Named trees, used like actions.")
    tree: NodeValue = _key("The root, as a behaviour tree.")
    machine: Annotated[Entries | None, MACHINE] = _key("The root, as a state machine.")


class VariableModel(Section):
    default: Annotated[Scalar | Items | None, VALUE_OR_LIST] = _key("The value to start with.")
    type: TypeName = _key("Needed only where the default does not show it.")
    of: TypeName = _key("For a list: the type of its items.")
    min: Number = _key("The lowest value allowed.")
    max: Number = _key("The highest value allowed.")
    choices: Annotated[Items | None, _listed("value")] = _key("The words it may be.")
    description: Text = _key("What it means, for people.")


class ParamModel(VariableModel):
    tune: Annotated[Scalar | None, FLAG] = _key(
        "If false, the `tune` command searches it only when it is named."
    )


class MemoryKeyModel(VariableModel):
    shared: Annotated[Scalar | None, FLAG] = _key("If true, the whole team has one value.")
    lasts: Annotated[Literal["round", "match"] | None, one_of("round", "match")] = _key(
        "With `match`, the value is carried to the next round; `round` by default."
    )


class FieldModel(Section):
    type: TypeName = _key("What the field holds.")
    of: TypeName = _key("For a list: the type of its items.")
    choices: Annotated[Items | None, _listed("value")] = _key("The words it may be.")


class MapModel(Section):
    layers: Annotated[Items | None, _listed("layer")] = _key("What the map is made of.")
    combine: Annotated[Combine | None, one_of("sum", "max")] = _key("How layers join; `sum` by default.")
    description: Text = _key("What it is for, for people.")


LAYER_NAME = Shape("a layer's or map's name", (Scalar,), ref("layer_name"))

LAYER_SOURCE = Shape(
    "a layer's or map's name, or things that have a tile",
    (Scalar, Items),
    {"anyOf": [ref("layer_name"), {"type": "array", "items": {"type": "string"}}]},
)


class LayerModel(Section):
    source: Annotated[Scalar | Items | None, LAYER_SOURCE] = _key(
        "A layer of the host's, another map, or an expression for things that have a tile.", "from"
    )
    weight: Number = _key("What its values are multiplied by; 1 by default.")
    radius: Number = _key("How many tiles each value spreads; 0 by default.")
    falloff: Annotated[Falloff | None, one_of("linear", "exponential", "none")] = _key(
        "How a value fades as it spreads; `linear` by default."
    )
    spread: Annotated[Spread | None, one_of("walk", "line", "air")] = _key(
        "`walk` goes round walls (the default), `line` along rows and columns, `air` over walls."
    )
    only: Annotated[Scalar | None, LAYER_NAME] = _key("Counts only where this layer is not 0.")


THINGS = Shape("a list", (Scalar, Items), {"type": ["string", "array"], "items": {"type": "string"}})
CONDITIONS = Shape(
    "a condition, or a list of them",
    (Scalar, Items),
    {"anyOf": [CONDITION.schema, {"type": "array", "items": CONDITION.schema}]},
)
SCORE = Shape(
    "an expression, or a mapping of named parts",
    (Scalar, Entries),
    {"anyOf": [NUMBER.schema, {"type": "object", "additionalProperties": NUMBER.schema}]},
)


class QueryModel(Section):
    source: Annotated[Scalar | Items | None, THINGS] = _key("The list of things to choose among.", "from")
    candidate: Name = _key("The candidate's name in `where` and `score`; `it` by default.", "as")
    where: Annotated[Scalar | Items | None, CONDITIONS] = _key(
        "What a candidate must pass: a condition, or a list of them, tested in order."
    )
    score: Annotated[Scalar | Entries | None, SCORE] = _key(
        "The highest wins. An expression, or named parts that are summed."
    )
    description: Text = _key("What it chooses, for people.")


class NamedTreeModel(Section):
    args: Variables = _key("Its arguments, with their defaults.")
    memory: Variables = _key("Memory that is private to each place where the tree is used.")
    do: NodeValue = _key("The tree.")
    description: Text = _key("What it does, for people.")


class MachineModel(Section):
    states: Annotated[Entries | None, _named("state")] = _key("The states, by name.")
    regions: Annotated[Entries | None, _named("state")] = _key(
        "In place of `states`: states that are all active together."
    )
    initial: Annotated[Value | None, STATE_NAMES] = _key(
        "The state to start in, or a list of states in different regions; by default, the first."
    )
    interrupts: Transitions = _key("Tested first, whichever state inside is active.")


class StateModel(MachineModel):
    enter: NodeValue = _key("Runs on entering. It must finish in one tick.")
    do: NodeValue = _key("The activity, ticked while the state is active.")
    exit: NodeValue = _key("Runs on leaving. It must finish in one tick.")
    transitions: Transitions = _key("Ways out. The first that holds wins.")
    history: Annotated[Literal["shallow", "deep"] | None, one_of("shallow", "deep")] = _key(
        "Resume the child that was last active (`shallow`), or its descendants too (`deep`)."
    )
    final: Annotated[Literal["success", "failure"] | None, one_of("success", "failure")] = _key(
        "Entering it finishes the parent state, or the machine, with this result."
    )
    description: Text = _key("What it is for, for people.")


class TransitionModel(Section):
    on: Annotated[Value | None, EVENTS] = _key(
        "An event, or `success` or `failure`: this state's result. In a list, any one will do."
    )
    when: Condition = _key("A condition that must hold.")
    held_for: Number = _key("How long `when` must have held, on every tick.", "for")
    after: Number = _key("How long this state must have been active.")
    to: Annotated[Value | None, STATE_NAMES] = _key(
        "A state, a list of states in different regions, `back` or `previous`. Without it, only `do` runs."
    )
    do: NodeValue = _key("Runs between leaving and entering. It must finish in one tick.")
    disabled: Annotated[Scalar | None, FLAG] = _key("If true, it never fires. It is still checked and drawn.")
