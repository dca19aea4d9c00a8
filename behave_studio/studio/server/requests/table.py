"""Finds a request's handler, checks its arguments against the handler's annotations, and answers it."""

import traceback
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, validate_call

from behave_studio.studio.server.encoding import encode
from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.requests import (
    bench,
    debugging,
    documents,
    edits,
    evidence,
    fields,
    files,
    layouts,
    moments,
    runs,
)
from behave_studio.studio.server.session import PageSession

HANDLERS: Mapping[str, Callable[..., Any]] = {
    "start": files.start,
    "showcase": files.showcase,
    "list": files.list_files,
    "read": files.read,
    "save": files.save,
    "create": files.create,
    "keep_draft": files.keep_draft,
    "read_layout": layouts.read_layout,
    "save_layout": layouts.save_layout,
    "view": documents.view,
    "edit": edits.edit,
    "complete": fields.complete,
    "curves": fields.curves,
    "run_tests": evidence.run_tests,
    "compare": evidence.compare,
    "measure_usage": evidence.measure_usage,
    "stop_job": evidence.stop_job,
    "open_finding": evidence.open_finding,
    "start_bench": bench.start_bench,
    "change_bench": bench.change_bench,
    "move_bench": bench.move_bench,
    "keep_bench": bench.keep_bench,
    "lsp": documents.lsp,
    "start_match": runs.start_match,
    "locate": debugging.locate,
    "waiting_breakpoints": debugging.waiting_breakpoints,
    "toggle_breakpoint": debugging.toggle_breakpoint,
    "param_change": debugging.param_change,
    "stop_run": runs.stop_run,
    "watch": runs.watch,
    "shown": runs.shown,
    "debug": runs.debug,
    "ask_view": runs.ask_view,
    "agent_at": runs.agent_at,
    "apply_edits": runs.apply_edits,
    "match_choices": runs.match_choices,
    "presets": runs.presets,
    "list_recordings": moments.list_recordings,
    "open_recording": moments.open_recording,
    "open_test": moments.open_test,
}
"""Each takes the session, then the request's `params` by name. `page/src/server/requests.ts` types them."""


class _Call(BaseModel):
    id: int | None = None
    """With none, only a refusal is answered."""
    method: str
    params: dict[str, Any] = {}


def is_acknowledgement(message: str | bytes) -> bool:
    """It asks for the next picture, so it must not wait behind a slow request."""
    try:
        return _Call.model_validate_json(message).method == "shown"
    except ValidationError:
        return False


def answer(session: PageSession, message: str | bytes) -> str | None:
    """None if none is wanted, or if the handler gave a future. That is answered when it is done."""
    try:
        call = _Call.model_validate_json(message)
    except ValidationError as error:
        return _refusal(None, error)
    try:
        if call.method not in HANDLERS:
            raise RequestError("bad-request", f"there is no request called `{call.method}`")
        result = _checked(call.method)(session, **call.params)
        if not isinstance(result, Future):
            return None if call.id is None else encode({"id": call.id, "result": result})
    except Exception as error:  # A host's code runs here, and its fault must not cut the page off.
        return _refusal(call.id, error)
    result.add_done_callback(lambda done: session.send(_late_answer(call.id, done)))
    return None


def _late_answer(number: int | None, done: Future[Any]) -> str:
    try:
        return encode({"id": number, "result": done.result()})
    except Exception as error:
        return _refusal(number, error)


def _refusal(number: int | None, error: Exception) -> str:
    if isinstance(error, RequestError):
        code, text = error.code, str(error)
    elif isinstance(error, ValidationError):
        first = error.errors()[0]
        code, text = "bad-request", f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    elif isinstance(error, OSError):
        code, text = "disk", str(error)
    else:
        traceback.print_exception(error)
        code, text = "fault", f"the Studio's server failed: {error!r}"
    return encode({"id": number, "error": {"code": code, "message": text}})


@cache
def _checked(method: str) -> Callable[..., Any]:
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(HANDLERS[method])
