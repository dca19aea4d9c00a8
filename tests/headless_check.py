"""Uses the program as someone with the headless package would.

CI runs it in a real install. `--pretend` hides what that install lacks, so that the tests can run it too.
"""

import importlib.metadata
import json
import os
import pydoc
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

LEFT_OUT = ("pygame", "pygame_gui", "numpy", "shapely", "behave_bomberman", "behave_ants")
EXTRAS = ("optuna", "distributed")
ADVICE = "pip uninstall behave-studio-headless"
HOST = ("--host", "sentry:host")
FILES = {
    "sentry.py": """
from behave_studio import Host
host = Host("sentry")
@host.action
def shout(me): ...
""",
    "bot.yaml": "tree: shout\n",
    "typo.yaml": "tree: shuot\n",
    "bomber.yaml": "host: bomberman\ntree: chase\n",
    "bot.test.yaml": "bot: bot.yaml\ntests:\n  it shouts:\n    steps: [{at: 0s, expect: {runs: shout}}]\n",
}
COMMANDS = [
    (("check", "bot.yaml", *HOST), 0, "no mistakes"),
    (("check", "typo.yaml", *HOST), 1, "did you mean `shout`"),
    (("test", "bot.test.yaml", *HOST), 0, "1 passed"),
    (("graph", "bot.yaml", *HOST), 0, "shout"),
    (("graph", "bot.yaml", "--format", "dot", *HOST), 0, "digraph"),
    (("reference", *HOST), 0, "shout"),
    (("schema", *HOST), 0, "sentry.schema.json"),
    (("new", "fresh", *HOST), 0, "check fresh.yaml"),
    ((), 0, ADVICE),
    (("check", "bot.yaml"), 2, "--host"),
    (("check", "bomber.yaml"), 1, ADVICE),
    (("reference",), 2, ADVICE),
    (("schema",), 2, "--host"),
    (("play",), 2, ADVICE),
    (("replay", "bot.yaml"), 2, ADVICE),
    (("arena", "champion", "classic"), 2, ADVICE),
    (("tune", "bot.yaml", "--against", "bot.yaml", *HOST), 2, "pip install optuna"),
    (("graph", "bot.yaml", "--out", "bot.png", *HOST), 2, ADVICE),
]
NEED_THE_REST = {
    "Overlay",
    "MatchWindow",
    "debugger_keys",
    "font_file",
    "gui_manager",
    "key_name",
    "open_window",
    "key_position",
}


def pretend():
    sys.modules.update(dict.fromkeys(LEFT_OUT + EXTRAS))
    importlib.metadata.entry_points = lambda **_: importlib.metadata.EntryPoints()


def check_commands():
    from typer.testing import CliRunner

    from behave_studio.cli import app

    for words, status, text in COMMANDS:
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == status and text in result.output, (words, result.exit_code, result.output)


def check_names():
    import behave_studio

    refused = set()
    for module in (behave_studio, behave_studio.plugin, behave_studio.navigation, behave_studio.steering):
        for name in module.__all__:
            try:
                getattr(module, name)
            except ImportError as error:
                assert ADVICE in str(error), error
                refused.add(name)
    assert refused == NEED_THE_REST, refused
    host = importlib.import_module("sentry").host
    agent = behave_studio.Agent(behave_studio.loads(FILES["bot.yaml"], host), None, trace=True)
    agent.tick(0)
    assert "runs shout" in agent.explain()
    assert "Agent" in pydoc.render_doc(behave_studio)


def check_studio():
    from behave_studio import Agent, Studio, Watcher, load
    from studio_support import JoinedPage

    agents = [Agent(load("bot.yaml", importlib.import_module("sentry").host), None)]
    picture = memoryview(bytes(range(36))).cast("B", (3, 4, 3))
    with Watcher() as watcher, Studio(watcher) as studio:
        studio.update(agents)
        with JoinedPage(studio.url, lambda: studio.update(agents, picture)) as page:
            page.ask("watch", views={}, room=(100, 100))
            assert page.next_event("push")["board"]["size"] == [4, 3]
            agents[0].tick(0)
            assert "shout" in str(page.view("why", agent=0))
            page.do("pause")
            assert studio.is_paused


def check_language_server():
    document = {"uri": Path("typo.yaml").resolve().as_uri(), "languageId": "yaml", "version": 1}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document | {"text": "tree: shout\n"}}},
        {
            "id": 2,
            "method": "textDocument/completion",
            "params": {"textDocument": {"uri": document["uri"]}, "position": {"line": 0, "character": 7}},
        },
    ]
    bodies = [json.dumps({"jsonrpc": "2.0", **message}) for message in messages]
    sent = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies).encode()
    command = [sys.executable, __file__, *sys.argv[1:], "--serve"]
    answer = subprocess.run(command, input=sent, capture_output=True, timeout=60)
    assert b'"shout"' in answer.stdout, answer


if __name__ == "__main__":
    if "--pretend" in sys.argv:
        pretend()
    if "--serve" in sys.argv:
        from behave_studio.cli import app

        app(["lsp", *HOST])
    assert not any(map(find_spec, LEFT_OUT))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, text in FILES.items():
            Path(name).write_text(text, encoding="utf-8")
        check_commands()
        check_names()
        check_studio()
        check_language_server()
        os.chdir(Path(folder).parent)
