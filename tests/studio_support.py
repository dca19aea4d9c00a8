"""A running `behave-studio studio`, a client for its requests, and the page as a designer sees it."""

import itertools
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from urllib.parse import urlsplit

from websockets.sync.client import connect

BOT = """\
host: bomberman
params:
  nerve: 3
trees:
  rest: {wait: 1s}
machine:
  states:
    # Where it begins.
    calm:
      do:
        selector:
          - rest
          - {log: bored, when: nerve > 2}
      transitions:
        - {when: in_danger, to: flee}
    flee:
      do: idle
      transitions:
        - {after: 2s, to: calm}
"""
_MAIN = "from behave_studio.cli import main; main()"


class RefusedError(Exception):
    def __init__(self, code, message):
        super().__init__(f"{code}: {message}")


class RunningStudio:
    def __init__(self, folder, *words, port=0, prelude="", settings=None):
        command = [sys.executable, "-c", f"{prelude}\n{_MAIN}", "studio", "--no-browser", f"--port={port}"]
        environment = {**os.environ, **({"BEHAVE_STUDIO_CONFIG_DIR": str(settings)} if settings else {})}
        self.folder = folder
        self.process = subprocess.Popen(
            [*command, *words], cwd=folder, stdout=subprocess.PIPE, text=True, env=environment
        )
        self.url = self.process.stdout.readline().strip()
        assert self.url, "the Studio did not start"
        address = urlsplit(self.url)
        self.port, self.path, self.origin = address.port, address.path, f"http://{address.netloc}"
        self.socket_url = f"ws://{address.netloc}{address.path}socket"

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def connect(self):
        return connect(self.socket_url, origin=self.origin, proxy=None, max_size=None)


class StudioClient:
    def __init__(self, socket):
        self.socket, self.events, self._ids = socket, [], itertools.count(1)

    def ask(self, method, /, **params):
        self.socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while "event" in (message := self._receive()):
            self.events.append(message)
        if "error" in message:
            raise RefusedError(**message["error"])
        return message["result"]

    def next_event(self, name):
        while (message := self.events.pop(0) if self.events else self._receive())["event"] != name:
            pass
        return message["data"]

    def lsp(self, method, params, number=None):
        message = {"jsonrpc": "2.0", "method": method, "params": params, **({"id": number} if number else {})}
        self.ask("lsp", message=json.dumps(message))
        while number:
            if (answer := json.loads(self.next_event("lsp"))).get("id") == number:
                return answer["result"]
        return None

    def _receive(self):
        if isinstance(message := self._next_message(), str):
            return json.loads(message)
        end = 4 + int.from_bytes(message[:4], "big")
        return {"event": "push", "data": {**json.loads(message[4:end]), "jpeg": message[end:]}}

    def _next_message(self):
        return self.socket.recv(timeout=60)


class JoinedPage(StudioClient):
    """A client of a game's own Studio. While it waits, it calls `frame` to keep that game going."""

    def __init__(self, url, frame=lambda: None):
        address = urlsplit(url)
        socket_url, origin = f"ws://{address.netloc}{address.path}socket", f"http://{address.netloc}"
        super().__init__(connect(socket_url, origin=origin, proxy=None, max_size=None).__enter__())
        self._frame = frame

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.socket.close()

    def do(self, command, **arguments):
        assert self.ask("debug", command={"command": command, **arguments})["error"] == ""

    def view(self, view, **arguments):
        return self.ask("ask_view", request={"view": view, **arguments})

    def _next_message(self):
        for _ in range(6000):
            with suppress(TimeoutError):
                return self.socket.recv(timeout=0.005)
            self._frame()
        raise TimeoutError


class StudioPage:
    """`page` is Playwright's."""

    def __init__(self, page):
        self.page = page
        self.text = page.locator(".cm-content")

    def part(self, path):
        """On the canvas, by its key path, such as `machine/states/calm`."""
        return self.page.locator(f'[data-path="{path}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, keys):
        self.page.keyboard.press(keys.replace("Mod", "ControlOrMeta"))

    def open_file(self, name):
        self.page.get_by_role("navigation", name="Files").get_by_text(name, exact=True).first.click()
        self.page.get_by_label(f"The text of {name}").wait_for()

    def drag(self, source, target, height, says):
        """To `height` of the way down the target."""
        source.hover()
        self.page.mouse.down()
        box = target.bounding_box()
        self.page.mouse.move(box["x"] + 30, box["y"] + box["height"] * height, steps=3)
        self.page.locator(".dragged", has_text=re.compile(f"^{re.escape(says)} ?$")).wait_for()
        self.page.mouse.up()

    def type_at_end(self, text):
        self.text.focus()
        self.press("Mod+End")
        self.page.keyboard.insert_text(text)


def parts_of(part):
    yield part
    for child in part["children"]:
        yield from parts_of(child)
