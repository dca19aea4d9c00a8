"""Studio: the editor and debugger in the browser, for somebody's own loop."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import Any, Self

from behave_studio.cli.studio_setup import toolchain
from behave_studio.debugger.loop_tracker import tracker_for
from behave_studio.interpreter import interpreter_settings
from behave_studio.language.program import Behaviour
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.reload.unsaved import ALL_SAVED
from behave_studio.runtime.watcher import Watcher, play_unsaved, watched_behaviours
from behave_studio.studio.page_build import PageBuildError
from behave_studio.studio.server.background import BackgroundServer, folder_of
from behave_studio.studio.server.run.joined import LoopRun, Presence
from behave_studio.studio.server.run.loop_picture import LoopPicture, check_picture
from behave_studio.studio.server.workspace import Workspace

_THREAD_TURN_SECONDS = 0.0005
"""While the server works for a page, the game waits this long after each call that lets other threads run."""


class Studio:
    """Shows your game's agents in the browser, where their files can be edited as they run.

        studio = Studio(watcher)
        print(studio.url)
        studio.update(agents, picture=screen)  # once a frame, also while `studio.is_paused`

    The page may open the files in `folder`: by default, the one that holds the first agents' files.
    It serves until `close`, the end of a `with` block, or the end of the program.
    """

    def __init__(self, watcher: Watcher, *, folder: str | PathLike[str] | None = None) -> None:
        if not isinstance(watcher, Watcher):
            raise TypeError(f"`Studio` takes the game's Watcher, not {watcher!r}")
        if folder is not None and not Path(folder).is_dir():
            raise NotADirectoryError(f"`{folder}` is not a folder")
        self._watcher, self._folder = watcher, None if folder is None else Path(folder).absolute()
        try:
            self._server = BackgroundServer()
        except PageBuildError as error:
            raise PageBuildError(f"the Studio has no page to show: {error}") from None
        self._loop = tracker_for(watcher, "studio")
        self._presence, self._picture = Presence(self._server.runs), LoopPicture()
        self._run: LoopRun | None = None
        self._while_watched: ExitStack | None = None
        self._is_closed = False
        self._start(watched_behaviours(watcher))

    @property
    def url(self) -> str:
        """The page's address, with its secret token. It answers once a behaviour is known."""
        return self._server.url

    @property
    def is_paused(self) -> bool:
        """The designer or a breakpoint wants the game to stand still. A step makes it false for a frame."""
        return self._loop.is_paused

    def update(self, agents: Iterable[Agent], picture: Any = None) -> None:
        """Call it once a frame, between ticks, with the agents that are now in play. It never waits.

        `picture` is a pygame Surface, or an array of bytes with the shape (height, width, 3).
        """
        if picture is not None:
            check_picture(picture)
        if self._is_closed:
            return
        if self._run is None:
            agents = list(agents)
            self._start(list(dict.fromkeys(agent.behaviour for agent in agents)))
        if self._presence.update():
            self._let_go()
            self._show_new_run()
        if self._run and self._presence.is_watched:
            self._serve(self._run, agents, picture)

    def close(self) -> None:
        """Stops serving. The game goes on, with its files as they are saved."""
        if not self._is_closed:
            self._is_closed = True
            self._server.close()
            self._picture.close()
            self._let_go()
            self._loop.views.remove("studio")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _start(self, behaviours: Sequence[Behaviour]) -> None:
        """The first behaviours say which host and folder the page is for."""
        if behaviours:
            folder = self._folder or folder_of(behaviours)
            self._workspace = Workspace(folder, toolchain(behaviours[0].host, None))
            self._show_new_run()
            self._server.start(self._workspace, behaviours)

    def _show_new_run(self) -> None:
        self._run = LoopRun(self._loop.debugger, self._watcher, self._workspace)
        self._server.runs.show(self._run)

    def _serve(self, run: LoopRun, agents: Iterable[Agent], picture: Any) -> None:
        if self._while_watched is None:
            self._while_watched = ExitStack()
            self._while_watched.enter_context(interpreter_settings(switch_interval=_THREAD_TURN_SECONDS))
        runs = self._server.runs
        self._loop.update(agents, "studio")
        if picture is not None:
            rooms = [room for viewer in runs.viewers if viewer.is_ready and (room := viewer.room)]
            if rooms or not self._picture.is_ready:  # a page makes room only once there is a picture
                self._picture.take(picture, max(rooms, default=(320, 320)))
        run.board = self._picture if self._picture.is_ready else None
        runs.serve(run)

    def _let_go(self) -> None:
        """With no page, nothing could end a pause or save an edit."""
        play_unsaved(self._watcher, ALL_SAVED)
        if self._loop.views == {"studio"}:
            self._loop.let_go()
        if self._while_watched:
            self._while_watched.close()
            self._while_watched = None
