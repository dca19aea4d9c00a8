"""What is kept for good. A line may be added to the frozen list, but never changed or taken out."""

import inspect
import re
from enum import Enum
from pathlib import Path

import pytest
import typer.main

import behave_ants
import behave_bomberman
import behave_studio
from behave_bomberman.bot import Order
from behave_studio import navigation, plugin, steering
from behave_studio.cli import app
from behave_studio.language.diagnostics import Diagnostic
from behave_studio.spatial.maps import MapValues

ROOT = Path(__file__).parents[1]
LINES = (ROOT / "tests/frozen/public-surface.txt").read_text(encoding="utf-8").splitlines()
FROZEN = [line for line in LINES if line and not line.startswith("#")]

MODULES = (behave_studio, navigation, plugin, steering, behave_bomberman, behave_ants)
RETURNED = (Diagnostic, MapValues, Order)
"""Users meet these without importing them."""
NEVER_CONSTRUCTED = (
    "Behaviour BehaviourError Context DataModel Diagnostic Game MapValues PriorityMap Status View World"
)
INTERNAL = {
    "Behaviour": "bundle definitions events files inner_definitions maps named_events queries root "
    "shared_keys state_names token_names",
    "BehaviourError": "files",
    "DataModel": "model_config",
    "Diagnostic": "at length source_line",
    "Grid": "beside contains is_open",
    "Host": "actions behaviours declaration_for declaration_of declared_types "
    "events game layers locate senses types",
    "MapValues": "combine grid ingredients parts",
    "Result": "winners",
    "Source": "line",
    "Status": "INVALID",
}
"""Members that our own packages share, and that no program may rely on."""


def signature_of(function):
    """Without annotations, which Pythons print differently."""
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    return str(inspect.Signature(bare))


def members_of(cls):
    if issubclass(cls, Enum):
        return set(cls.__members__)
    assigned = re.findall(r"\bself\.(\w+)", inspect.getsource(cls))
    return {name for name in (*vars(cls), *inspect.get_annotations(cls), *assigned) if name[0] != "_"}


def class_lines(path, cls):
    is_constructed = cls.__name__ not in NEVER_CONSTRUCTED.split()
    has_own_arguments = inspect.isfunction(cls.__init__) or hasattr(cls, "_fields")
    yield path + (signature_of(cls) if is_constructed and has_own_arguments else "")
    for name in sorted(members_of(cls) - set(INTERNAL.get(cls.__name__, "").split())):
        member = getattr(cls, name, None)
        is_settable = isinstance(member, property) and member.fset
        yield f"{path}.{name}" + (
            signature_of(member) if inspect.isfunction(member) else " =" * bool(is_settable)
        )


def python_lines():
    for module in MODULES:
        for name in module.__all__:
            path, value = f"{module.__name__}.{name}", getattr(module, name)
            if inspect.isclass(value):
                yield from class_lines(path, value)
            else:
                yield path + (signature_of(value) if inspect.isfunction(value) else "")
    for cls in RETURNED:
        yield from class_lines(cls.__name__, cls)


def usage_of(parameter):
    many = "..." * (parameter.multiple or parameter.nargs == -1)
    if parameter.param_type_name == "argument":
        usage = f"ARGUMENT{many}"
    else:
        usage = (
            " ".join([*parameter.opts, *parameter.secondary_opts]) + " VALUE" * (not parameter.is_flag) + many
        )
    return usage if parameter.required else f"[{usage}]"


def command_lines():
    program = typer.main.get_command(app)
    for name, command in {"": program, **program.commands}.items():
        start = f"behave-studio {name}".strip()
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        yield " ".join([start, *map(usage_of, arguments)])
        yield from (f"{start} {usage_of(each)}" for each in command.params if each not in arguments)


def surface():
    return [*python_lines(), *command_lines()]


def with_earlier_forms(line):
    """A signature may gain optional arguments at its end, and its only argument a default: old calls work."""
    while True:
        yield line
        yield re.sub(r"\((\w+)=[^,()]+\)$", r"(\1)", line)
        yield re.sub(r"^(behave-studio .*)\[(.*)\]$", r"\1\2", line)  # a flag may become optional
        line, is_shortened = re.subn(r"(, \*)?, \w+=([^,()]+|\w*\(\))\)$", ")", line)
        if not is_shortened:
            return


def test_nothing_public_is_removed_or_changed():
    assert sorted(set(FROZEN) - {form for line in surface() for form in with_earlier_forms(line)}) == []


def test_nothing_becomes_public_without_being_listed():
    assert sorted(set(surface()) - set(FROZEN)) == []


@pytest.fixture(scope="module")
def words_in_code():
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    code = re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL)
    return set(re.findall(r"--[\w-]+|\w+", " ".join(code)))


def test_the_manual_names_all_that_is_public(words_in_code):
    named = (re.search(r"--[\w-]+|[\w-]+(?=\(| =| \[?ARG|$)", line)[0] for line in FROZEN)
    unnamed = {cls.__name__ for cls in RETURNED} | {"behave-studio"}
    assert set(named) - unnamed - words_in_code == set()
