import time

import pytest

from behave_studio import Watcher
from behave_studio.cli import studio_setup
from behave_studio.match.match import Observer
from behave_studio.overlay.window.window import Window
from studio_support import BOT, JoinedPage
from window_support import bomberman_match


class Nerves(Observer):
    """Of each version that the match has been given."""

    def __init__(self):
        self.given = []

    def saved(self, reload):
        self.given.append(reload.behaviour.definitions.params["nerve"].default)


@pytest.mark.usefixtures("page_is_built")
def test_a_page_and_a_window_share_one_match_and_each_change_loads_once(folder, monkeypatch):
    file, urls = folder / "bot.yaml", []
    match = bomberman_match(str(file), "classic")
    match.observe(nerves := Nerves())
    monkeypatch.setenv("BEHAVE_STUDIO_CONFIG_DIR", str(folder.parent))
    monkeypatch.setattr(studio_setup, "open_in_browser", urls.append)

    def designer(serve):
        def frame(seconds=0.0):
            window.frame(seconds, ())
            serve()

        def until(is_so):
            deadline = time.monotonic() + 30
            while not is_so():
                assert time.monotonic() < deadline
                time.sleep(0.02)
                frame()

        window.advance(30)
        with JoinedPage(urls[0], serve) as page:
            frame()
            page.ask("apply_edits", unsaved={str(file): BOT.replace("nerve: 3", "nerve: 4")})
            until(lambda: nerves.given == [4])
            file.write_text(BOT.replace("nerve: 3", "nerve: 4"))
            page.ask("apply_edits", unsaved={})
            file.write_text(BOT.replace("nerve: 3", "nerve: 5"))
            until(lambda: 5 in nerves.given)
            page.ask("apply_edits", unsaved={str(file): BOT.replace("nerve: 3", "nerve: 6")})
            until(lambda: 6 in nerves.given)
            assert nerves.given == [4, 5, 6]

            page.do("seek", tick=10)
            page.do("play_on")
            until(lambda: window.match is not match)
            assert window.match.world.tick == 10 and window.match.agents[0].params["nerve"] == 6

            page.do("set_param", agent=0, name="nerve", value=9)
            page.do("break_on_expression", agent=0, text="nerve == 9")
            frame(0.1), frame(0.1)
            assert window.overlay.state.is_paused and page.view("status")["is_paused"]

    with Watcher(match.seats[0].behaviour) as watcher:
        window = Window(match, watcher, offscreen=True)
        monkeypatch.setattr(window, "run", designer)
        try:
            studio_setup.run_with_studio(window, None)
        finally:
            window.close()
