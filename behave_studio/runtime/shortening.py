"""Cuts the text that traces and faults keep, since the debugger holds thousands of decisions."""

from behave_studio.language import limits

LONGEST_LINE = 300
"""For log lines, reasons and the values that an expression read."""
LONGEST_VALUE = limits.EXPRESSION_LENGTH
"""For memory and faults. Any text that a designer can write out fits, so tests can still compare it."""


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}... ({len(text):,} characters)"
