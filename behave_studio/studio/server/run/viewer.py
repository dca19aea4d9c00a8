"""One page's subscriptions, and the pushes that keep it up to date."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from time import perf_counter
from typing import Annotated, Any

from pydantic import BaseModel, Field
from pydantic_core import to_json

from behave_studio.studio.server.run.board import Size
from behave_studio.studio.server.run.run import Run

_SHORTEST_GAP = 1 / 45
_VIEWS_GAP = 1 / 8
"""In play, views go out together and this seldom. A picture alone costs the page no layout or painting."""
_PAUSED_GAP = 0.25
"""While paused, a view is read again at once after a change, and otherwise this seldom."""
_REST_PER_COST = 20
"""A view that is slow to work out is read less often, so that it takes at most a twentieth of the time."""


class Subscription(BaseModel):
    request: dict[str, Any]
    per_second: Annotated[float, Field(ge=0.1, le=60)] = 30


@dataclass
class _Sent:
    subscription: Subscription
    json: bytes = b""
    due: float = 0.0


class Viewer:
    """The server's thread sets the public attributes, each in one assignment. The run's thread pushes."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self.subscriptions: Mapping[int, Subscription] = {}
        self.room: Size | None = None
        """For the board's picture. None if the page shows none."""
        self.is_ready = True
        """It has shown the last push. Until then, it costs nothing."""
        self._send = send
        self._number = 0
        self._sent: dict[int, _Sent] = {}
        self._stamp: object = None
        self._pictured: object = None
        self._pushed_at = self._read_at = 0.0

    def push(self, run: Run, number: int) -> None:
        """One binary message: the length of a JSON header in four bytes, the header, and perhaps an image."""
        if not self.is_ready:
            return
        if number != self._number:
            self._number, self._sent, self._stamp, self._pictured = number, {}, None, None
        now, stamp = perf_counter(), _stamp_of(run)
        is_urgent, self._stamp = stamp != self._stamp, stamp
        if not (is_urgent or run.debugger.playback.paused) and now - self._pushed_at < _SHORTEST_GAP:
            return
        views = b",".join(b'"%d":%b' % pair for pair in self._changed_views(run, is_urgent).items())
        board, image = self._changed_picture(run)
        if views or image:
            header = b'{"run":%d,"views":{%b},"board":%b}' % (number, views, to_json(board))
            self.is_ready, self._pushed_at = False, now
            self._send(len(header).to_bytes(4, "big") + header + image)

    def _changed_views(self, run: Run, is_urgent: bool) -> dict[int, bytes]:
        self._sent = {
            key: sent if (sent := self._sent.get(key)) and sent.subscription == wanted else _Sent(wanted)
            for key, wanted in self.subscriptions.items()
        }
        now, is_paused = perf_counter(), run.debugger.playback.paused
        if is_their_turn := is_paused or now - self._read_at >= _VIEWS_GAP - _SHORTEST_GAP / 2:
            self._read_at = now
        changed, least = {}, _PAUSED_GAP if is_paused else 0
        for key, sent in self._sent.items():
            if is_urgent or not sent.json or (is_their_turn and now >= sent.due):
                began, json = perf_counter(), _read(run, sent.subscription.request)
                gap = 1 / sent.subscription.per_second - _VIEWS_GAP / 2
                sent.due = began + max(gap, least, (perf_counter() - began) * _REST_PER_COST)
                if json != sent.json:
                    changed[key] = sent.json = json
        return changed

    def _changed_picture(self, run: Run) -> tuple[dict[str, Any] | None, bytes]:
        if run.board is None or (room := self.room) is None:
            self._pictured = None
            return None, b""
        actors = [agent.key for agent in run.debugger.agents.followed]
        if (wanted := (run.board.moment(), room, actors)) == self._pictured:
            return None, b""
        self._pictured = wanted  # first, so that a view that fails is not tried again for this moment
        picture = run.board.picture(room, actors)
        return {"size": picture.size, "tile": picture.tile, "actors": picture.actors}, picture.image


def view_json(run: Run, request: Mapping[str, Any]) -> bytes:
    """Raises ValueError."""
    return to_json(run.view(request), inf_nan_mode="null", serialize_unknown=True)


def _read(run: Run, request: Mapping[str, Any]) -> bytes:
    try:
        return b'{"value":%b}' % view_json(run, request)
    except ValueError as error:  # such as an agent that has gone
        return to_json({"error": str(error)})
    except Exception as error:  # A fault in a view must not stop the game.
        traceback.print_exc()
        return to_json({"error": repr(error)})


def _stamp_of(run: Run) -> object:
    """It changes with all that a page should see at once."""
    debugger = run.debugger
    if not debugger.playback.paused:
        return debugger.revision, run.calls_done
    decisions = [agent.latest.frame.time for agent in debugger.agents.followed]
    return debugger.revision, run.calls_done, debugger.history and debugger.history.shown, decisions
