"""A host's vocabulary as Markdown, made from its declarations."""

import textwrap
from collections.abc import Iterator
from enum import Enum

from behave_studio.host import Host
from behave_studio.language.numbers import show
from behave_studio.vocabulary import NONE, REQUIRED, ListValue, Parameter, Word

_WIDTH = 100


def vocabulary_page(host: Host) -> str:
    blocks = [f"# The vocabulary of {host.name}"]
    for title, use, words in _sections(host):
        if words:
            blocks += [f"## {title}", use, "\n".join(map(_entry, words.values()))]
    return "\n\n".join(blocks) + "\n"


def entries(host: Host) -> dict[str, list[str]]:
    """By name. A sense and a layer, say, may share one."""
    found: dict[str, list[str]] = {}
    for title, _, words in _sections(host):
        for name, word in words.items():
            found.setdefault(name, []).append(f"{title}:\n{_entry(word)}")
    return found


def facts_of(word: Word) -> list[str]:
    gives = [str(word.returns)] * (word.returns is not NONE)
    return gives + ["keeps running"] * word.keeps_running + ["may keep running"] * word.wraps_generator


def _entry(word: Word) -> str:
    head = f"**`{word.name}`**" + "".join(f" ({fact})" for fact in facts_of(word))
    lines = [_bullet(f"{head}: {word.description}" if word.description else head, "")]
    return "\n".join([*lines, *(_bullet(describe_parameter(each), "  ") for each in word.parameters)])


def describe_parameter(parameter: Parameter) -> str:
    by_default = "" if parameter.default is REQUIRED else f"; `{show_default(parameter)}` by default"
    return f"`{parameter.name}`: {parameter.type}{by_default}. {parameter.description}".strip()


def show_default(parameter: Parameter) -> str:
    """As a designer would write it, and not as Python does."""
    default = parameter.default
    if isinstance(default, Enum):
        return default.name.lower()
    return show(ListValue(default) if parameter.type.item and isinstance(default, tuple | list) else default)


def _sections(host: Host) -> Iterator[tuple[str, str, dict[str, Word]]]:
    called = "One with arguments is called like a function, in this order."
    yield "Senses", f"Read in expressions. {called}", host.senses
    yield "Actions", "Used as nodes. `action: value` gives the first argument.", host.actions
    yield (
        "Events",
        "For `on:` and `event('name')`. Read a field as `event.field` or `event('name', 'field')`.",
        host.events,
    )
    yield "Types", "For `type:` and `of:`. Read a field as `thing.field`.", _types(host)
    yield "Layers", "For `from:` and `only:` in a map.", host.layers


def _types(host: Host) -> dict[str, Word]:
    """Those with a declaration, each as a word whose parameters are its fields."""
    words = {}
    for name, declared in host.types.items():
        if (found := host.declaration_of(declared)).fields or found.tile or name in host.declared_types:
            description = f"{found.description} {'It has a tile.' if found.tile else ''}".strip()
            words[name] = Word(name, description, tuple(found.fields.values()))
    return words


def _bullet(text: str, indent: str) -> str:
    return textwrap.fill(
        " ".join(text.split()), _WIDTH, initial_indent=f"{indent}- ", subsequent_indent=f"{indent}  "
    )
