"""Cuts the text that traces and faults keep, since the debugger holds thousands of decisions."""

from typing import Any

from behave_studio.language import limits

LONGEST_LINE = 300
"""For log lines, reasons and the values that an expression read."""
LONGEST_VALUE = limits.EXPRESSION_LENGTH
"""For memory and faults."""


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}... ({len(text):,} characters)"


def short_value(value: Any, most: int = LONGEST_LINE) -> Any:
    """As `plain_value`, with long text cut."""
    if value is None or isinstance(value, (float, bool)):
        return value
    return shortened(str(value), most)
