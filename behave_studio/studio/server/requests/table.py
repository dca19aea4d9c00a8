"""Finds a request's handler, checks its arguments against the handler's annotations, and answers it."""

import json
import traceback
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, validate_call
from pydantic.alias_generators import to_camel

from behave_studio.studio.server.refusal import RequestError
from behave_studio.studio.server.requests import documents, edits, fields, files, layouts
from behave_studio.studio.server.session import PageSession

HANDLERS: Mapping[str, Callable[..., Any]] = {
    "start": files.start,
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
    "lsp": documents.lsp,
}
"""Each takes the session, then the request's `params` by name. `page/src/server/requests.ts` types them."""


_camel = cache(to_camel)


class _Call(BaseModel):
    id: int
    method: str
    params: dict[str, Any] = {}


def answer(session: PageSession, message: str | bytes) -> str:
    number = None
    try:
        call = _Call.model_validate_json(message)
        number = call.id
        if call.method not in HANDLERS:
            raise RequestError("bad-request", f"there is no request called `{call.method}`")
        return encode({"id": number, "result": _checked(call.method)(session, **call.params)})
    except RequestError as error:
        code, text = error.code, str(error)
    except ValidationError as error:
        first = error.errors()[0]
        code, text = "bad-request", f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    except OSError as error:
        code, text = "disk", str(error)
    except Exception as error:  # A host's code runs here, and its fault must not cut the page off.
        traceback.print_exc()
        code, text = "fault", f"the Studio's server failed: {error!r}"
    return encode({"id": number, "error": {"code": code, "message": text}})


def encode(message: Any) -> str:
    """A dataclass becomes an object with camelCase keys."""
    return json.dumps(message, default=lambda record: {_camel(k): v for k, v in vars(record).items()})


@cache
def _checked(method: str) -> Callable[..., Any]:
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True))(HANDLERS[method])
