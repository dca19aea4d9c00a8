"""How numbers and durations are written, read and shown."""

import math
import re
from typing import Any

from behave_studio.vocabulary import ListValue

NUMBER_PATTERN = r"(?P<digits>(?:[0-9][0-9_]*\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)(?:\s*(?P<unit>ms|s)\b)?"
DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,[0-9]+\s*(ms|s)?")
_SIGNED_NUMBER = re.compile(rf"(?P<sign>[+-]?){NUMBER_PATTERN}")


def parse_number(text: str) -> float | None:
    """`3`, `-0.5`, `2s`, `2 s` or `500ms`, the durations in seconds; None for anything else."""
    match = _SIGNED_NUMBER.fullmatch(text.strip())
    if not match:
        return None
    number = float(match["sign"] + match["digits"].replace("_", "")) / (1000 if match["unit"] == "ms" else 1)
    return number if math.isfinite(number) else None


def show(value: Any) -> str:
    """A value as a designer would write it."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if type(value) is ListValue:
        return f"[{', '.join(map(show, value))}]"
    return f"{value + 0.0:.10g}" if isinstance(value, float) else str(value)
