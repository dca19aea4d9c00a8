"""Reads the declarations that reach past one agent: shared and lasting memory, and events' fields."""

from collections.abc import Iterable
from dataclasses import replace

from behave_studio.language import models
from behave_studio.language.compile.linking import Declaration
from behave_studio.language.compile.variables import VariableReader
from behave_studio.language.diagnostics import Diagnostic, Report, short_path
from behave_studio.language.expressions.checker import UNKNOWN
from behave_studio.language.expressions.syntax import is_name
from behave_studio.language.program import Definitions, Variable
from behave_studio.language.shapes import read_section, shapes_of
from behave_studio.language.yaml.values import Entries, Scalar, Value, is_null
from behave_studio.vocabulary import MAP, Parameter, Type, Word


def read_memory_key(found: Declaration, reader: VariableReader) -> Variable:
    written, report = found.value, reader.report
    if not isinstance(written, Entries) or written.is_braced_text:
        return reader.declared(found.key, written)
    errors = report.error_count
    model = read_section(models.MemoryKeyModel, written, f"`{found.key.text}`", report)
    if report.error_count > errors:
        return Variable(found.key.text, UNKNOWN, None, found.key.span)
    usual = {key: value for key, value in written.values.items() if key in shapes_of(models.VariableModel)}
    variable = replace(
        reader.declared(found.key, replace(written, values=usual)),
        is_shared=bool(model.shared and models.FLAG.flag(model.shared, "`shared`", report)),
        lasts_match=model.lasts == "match",
    )
    if variable.type is MAP and (variable.is_shared or variable.lasts_match):
        key = written.keys["shared" if variable.is_shared else "lasts"]
        report.error(key.span, "wrong-type", f"a map belongs to one agent, so it cannot have `{key.text}`")
    thing = variable.type.item or variable.type
    if variable.lasts_match and thing.python and reader.host.declaration_of(thing).save is None:
        message = f"`{variable.name}` cannot last the match, because the host cannot save {thing}"
        help = "the game's programmer can give `save` and `load` to `host.type`"
        report.error(written.values["lasts"].span, "cannot-save", message, help)
    return variable


def read_event(found: Declaration, reader: VariableReader) -> Word:
    name, written = found.key.text, found.value
    if not isinstance(written, Entries):
        if written is not found.key and not is_null(written):
            models.FIELDS.complain(written, f"the event `{name}`", reader.report)
        return Word(name, "")
    fields = []
    for key in written.keys.values():
        if not is_name(key.text):
            reader.report.error(key.span, "bad-name", f"`{key.text}` cannot be a name")
        fields.append(Parameter(key.text, _field_type(key, written.values[key.text], reader)))
    return Word(name, "", tuple(fields))


def _field_type(key: Scalar, written: Value, reader: VariableReader) -> Type:
    report, errors = reader.report, reader.report.error_count
    if isinstance(written, Entries):
        given = read_section(models.FieldModel, written, f"the field `{key.text}`", report)
    else:
        given = models.FieldModel.model_construct(type=models.TYPE.scalar(written, f"`{key.text}`", report))
    declared = reader.type_of(models.VariableModel.model_construct(**dict(given)))
    if declared is UNKNOWN and report.error_count == errors:
        report.error(key.span, "missing-key", f"`{key.text}` needs a `type`")
    elif declared is MAP:
        report.error(written.span, "wrong-type", "a map belongs to one agent, so an event cannot carry it")
    return declared


def type_clash(keys: Iterable[Variable], others: Iterable[Variable]) -> Diagnostic | None:
    """The first of the shared `keys` whose name has another type among `others`."""
    by_name = {key.name: key for key in keys}
    for other in others:
        key = by_name.get(other.name)
        if key and key.type != other.type and UNKNOWN not in (key.type, other.type):
            place = f"{short_path(other.span.source.path)}:{other.span.line}"
            message = f"the shared key `{key.name}` is {key.type} here, but {other.type} at {place}"
            help = "a team has one value for it: give both the same type, or rename one"
            return Diagnostic.at(key.span, "shared-type", message, help)
    return None


def check_shared_keys(files: Iterable[Definitions], report: Report) -> None:
    """A behaviour shares its keys with the behaviours that it runs, too."""
    earlier: list[Variable] = []
    for definitions in files:
        keys = [key for key in definitions.memory.values() if key.is_shared]
        if clash := type_clash(keys, earlier):
            report.add(clash)
        earlier += keys
