"""Tables of figures, one row a seat."""

import sys
from collections.abc import Mapping, Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from behave_studio.language.diagnostics import printable


def print_table(rows: Sequence[Mapping[str, str]]) -> None:
    """The keys are the headings, and the first column names the row."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    keys = list(dict.fromkeys(key for row in rows for key in row))
    for key in keys:
        heading = printable(key).replace("_", "\n").replace(" ", "\n")
        table.add_column(heading, justify="left" if key == keys[0] else "right")
    for row in rows:
        table.add_row(*(printable(row.get(key, "")) for key in keys))
    # With no limit on the width, a narrow terminal wraps lines rather than cutting figures short.
    Console(markup=False, emoji=False, highlight=False, width=sys.maxsize).print(table)
