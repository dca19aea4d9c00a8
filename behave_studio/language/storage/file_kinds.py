"""Tells a behaviour from a test, a level or rules."""

import difflib
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

Kind = TypeVar("Kind")

_KEYS_COMPARED = 30


def likeliest_kind(keys: Sequence[str], schemas: Mapping[Kind, Mapping[str, Any]]) -> Kind:
    """The kind whose schema knows a file's top keys best. The first, when in doubt."""
    compared = keys[:_KEYS_COMPARED]
    return max(schemas, key=lambda kind: sum(_fit(key, keys_of(schemas[kind])) for key in compared))


def keys_of(schema: Mapping[str, Any]) -> set[str]:
    return set(schema.get("properties", ()))


def _fit(key: str, known: Collection[str]) -> int:
    """A misspelt key counts for half."""
    return 2 if key in known else len(difflib.get_close_matches(key, known, n=1, cutoff=0.7))
