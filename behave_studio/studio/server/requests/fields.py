"""Help with what is being typed in one of the inspector's fields."""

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
    at: list[str | int],
    before: str = "",
    after: str = "",
    is_key: bool = False,
) -> list[dict[str, str]]:
    """The names that may stand between `before` and `after` in the value `at` a path, or as a key in it."""
    path = session.workspace.readable(file)
    edit: dict[str, Any] = {"edit": "set", "at": at, "value": before + _CURSOR + after}
    try:
        result, _ = worked_out(
            session, path, text, {"edit": "insert", "into": at, "key": _CURSOR} if is_key else edit
        )
    except RequestError:  # The designer is told when they make the edit itself.
        return []
    tried = replaced(text, result.changes.get(path, []))
    lines = tried.partition(_CURSOR)[0].split("\n")
    offers = session.project.completions_in(str(path), tried, len(lines), len(lines[-1]) + 1)
    names = (offer.name for offer in offers if is_key or offer.name.role != "key")
    return [{"label": n.text, "summary": n.summary, "help": n.help[0] if n.help else ""} for n in names]


def curves(session: PageSession, expression: str, params: dict[str, str]) -> list[Curve]:
    """`params` has each one's default, as it is written."""
    return curves_in(expression, params)
