"""Help with what is being typed in a field."""

from typing import Any

from behave_studio.language.edits.apply import replaced
from behave_studio.language.expressions.curves import Curve, curves_in
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.requests.edits import worked_out
from behave_studio.studio.server.session import PageSession

_CURSOR = "cursor_0f_the_field"
"""A name that no designer would write. It stands in for the word being typed."""


def complete(
    session: PageSession,
    file: str,
    text: str,
    edit: dict[str, Any],
    field: str,
    before: str = "",
    after: str = "",
) -> list[dict[str, str]]:
    """The names that may stand between `before` and `after`, in one `field` of an edit not yet made."""
    path = session.workspace.readable(file)
    try:
        result, _ = worked_out(session, path, text, {**edit, field: before + _CURSOR + after})
    except RequestError:  # The designer is told when they make the edit itself.
        return []
    tried = replaced(text, result.changes.get(path, []))
    head, _, tail = tried.partition(_CURSOR)
    lines, is_key = head.split("\n"), tail.startswith(":")
    offers = session.project.completions_in(str(path), tried, len(lines), len(lines[-1]) + 1)
    names = (offer.name for offer in offers if is_key or offer.name.role != "key")
    return [{"label": n.text, "summary": n.summary, "help": n.help[0] if n.help else ""} for n in names]


def curves(session: PageSession, expression: str, params: dict[str, str]) -> list[Curve]:
    """`params` has each one's default, as it is written."""
    return curves_in(expression, params)
