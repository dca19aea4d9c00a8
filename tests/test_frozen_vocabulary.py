"""The names that designers' files rely on: each host's words, and what its bundled files define."""

from pathlib import Path

from ruamel.yaml import YAML

from behave_studio.registry import bundled_behaviours, host_names, installed_host
from behave_studio.vocabulary import REQUIRED

LINES = (Path(__file__).parent / "frozen/vocabulary.txt").read_text(encoding="utf-8").splitlines()
FROZEN = {line for line in LINES if not line.startswith("#")}
SECTIONS = ("params", "presets", "memory", "terms", "maps", "trees")
PARAMS_ONLY = {"bomberman file tactician"}
"""Its other names are the workings of one score, which must stay free to change."""


def word_lines(host):
    kinds = {"sense": host.senses, "action": host.actions, "event": host.events, "layer": host.layers}
    for kind, words in kinds.items():
        for word in words.values():
            start = f"{host.name} {kind} {word.name}"
            needed = sum(parameter.default is REQUIRED for parameter in word.parameters)
            yield {
                "sense": f"{start}: {word.returns.name}, needs {needed}",
                "action": f"{start}: needs {needed}",
            }.get(kind, start)
            for place, parameter in enumerate(word.parameters, start=1):
                for accepted in parameter.type.choices or [parameter.type.name]:
                    yield f"{start} {place} {parameter.name}: {accepted}"
                if parameter.default is not REQUIRED:
                    yield f"{start} {place} {parameter.name} = {parameter.default}"


def file_lines(host):
    for path in [*bundled_behaviours(host).values(), *sorted(host.behaviours.glob("lib/*.yaml"))]:
        start = f"{host.name} file {path.relative_to(host.behaviours).with_suffix('').as_posix()}"
        content = YAML(typ="safe").load(path)
        yield start
        sections = ("params",) if start in PARAMS_ONLY else SECTIONS
        yield from (f"{start} {section} {name}" for section in sections for name in content.get(section, ()))


def vocabulary():
    hosts = map(installed_host, host_names())
    return [line for host in hosts for line in (*word_lines(host), *file_lines(host))]


def test_no_name_that_a_file_may_use_is_removed_or_changed():
    assert sorted(FROZEN - set(vocabulary())) == []


def test_every_name_that_a_file_may_use_is_listed():
    assert sorted(set(vocabulary()) - FROZEN) == []


def test_a_released_library_gains_no_name_because_it_could_clash_with_a_designers_own():
    libraries = {line for line in FROZEN if " file lib/" in line and line.count(" ") == 2}
    added = set(vocabulary()) - FROZEN
    assert sorted(line for line in added if " ".join(line.split()[:3]) in libraries) == []
