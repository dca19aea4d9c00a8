"""The one object that panels read and that keys and clicks change."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from behave_studio.debugger.agents.moment import Moment
from behave_studio.debugger.agents.traced_agent import MapChoice, TracedAgent
from behave_studio.debugger.agents.watched_agents import Census, WatchedAgents
from behave_studio.debugger.clock.history import History
from behave_studio.debugger.clock.playback import Playback
from behave_studio.debugger.notices import Notices
from behave_studio.debugger.workbench import Workbench
from behave_studio.language.program import Behaviour
from behave_studio.overlay.drawing.looks import StateColours
from behave_studio.overlay.drawing.theme import Colour
from behave_studio.overlay.drawing.viewport import Viewport
from behave_studio.overlay.outline import Row, outline
from behave_studio.overlay.pacer import Pacer
from behave_studio.spatial.maps import MapValues

Item = TypeVar("Item")
KEYS_TAB, WHY_TAB = "Keys", "Why"


@dataclass
class ViewState:
    tabs: Sequence[str]
    tab: str
    playback: Playback
    history: History | None = None
    """Only a match can be rewound."""
    escape_does: str = ""
    """With the debugger closed, such as "leaves". Nothing, in a loop that is not ours."""
    game_keys: Sequence[tuple[str, Sequence[tuple[str, str]]]] = ()
    """For each person: a name, and (key, what it does)."""
    is_replay: bool = False
    """A recording is playing, so nothing can be changed."""
    is_open: bool = True
    shows_marks: bool = True
    status: str = ""
    has_tiles: bool = True
    """The game says where its tiles are, so maps and routes can be drawn."""
    agents: WatchedAgents = field(default_factory=WatchedAgents)
    state_colours: defaultdict[str, StateColours] = field(default_factory=lambda: defaultdict(StateColours))
    part: str | None = None
    """The path of the selected node, state or transition. Paths outlast reloads."""
    folds: dict[str, bool] = field(default_factory=dict)
    """By path, what the user has folded or unfolded."""
    viewport: Viewport = field(default_factory=Viewport)
    """That of the panel in use, which the zoom keys act on."""
    wanted_map: MapChoice | None = None
    shows_map: bool = True
    map_values: MapValues | None = None
    map_progress: float | None = None
    """From 0 to 1, while a map of the past is being worked out."""
    notices: Notices = field(default_factory=Notices)
    workbench: Workbench = field(default_factory=Workbench)
    pacer: Pacer = field(default_factory=Pacer)
    revision: int = 0
    """Raise it after a change that `choices` does not cover, and every panel is redrawn."""
    versions_seen: int = 0
    """Counts new versions of files. Panels follow it as they do the game, so not all in one frame."""

    @property
    def choices(self) -> object:
        """Compares equal until something other than the shown moment changes."""
        bots = self.selected_key, tuple(self.agents.followed)
        return self.revision, bots, self.part, self.wanted_map, self.shows_map, self.shows_marks

    @property
    def subjects(self) -> Mapping[int, TracedAgent]:
        return self.agents.by_key

    @property
    def selected_key(self) -> int | None:
        return self.agents.selected_key

    @property
    def is_paused(self) -> bool:
        return self.playback.paused

    @property
    def is_rewound(self) -> bool:
        return self.history is not None and self.history.cursor is not None

    @property
    def selected(self) -> TracedAgent | None:
        return self.agents.selected

    @property
    def shown(self) -> Moment | None:
        return self.moment_of(self.selected) if self.selected else None

    def moment_of(self, agent: TracedAgent) -> Moment:
        """What everything on screen shows of an agent."""
        if self.history and self.history.cursor is not None:
            return agent.last_decision(self.history.seconds(self.history.cursor))
        return agent.latest

    def is_in_play(self, agent: TracedAgent) -> bool:
        """At the moment that is shown."""
        if self.history and agent.left_at is not None:
            return self.history.seconds(self.history.shown) < agent.left_at
        return agent.in_play

    @property
    def census(self) -> Census:
        """At the moment that is shown."""
        if self.history and self.history.cursor is not None:
            return self.history.census_at(self.history.cursor)
        return self.agents.census

    def colour_of(self, group: str, state: str) -> Colour:
        """A crowd's states are told apart by colour, so each group has the whole palette."""
        return self.state_colours[group if self.agents.is_crowd else ""][state]

    def select(self, key: int) -> None:
        if key != self.selected_key:
            self.part = None
        self.agents.select(key)
        self.is_open = True

    def select_next(self) -> None:
        if keys := [agent.key for agent in self.agents.followed]:
            self.select(_after(self.selected_key, keys, 1 if self.is_open else 0))

    def select_nth(self, index: int) -> None:
        if index < len(self.agents.followed):
            self.select(self.agents.followed[index].key)

    def select_from(self, group: str, state: str | None = None) -> None:
        """The group's next agent, or its next in that state."""
        if agent := self.agents.next_of(group, state):
            self.select(agent.key)

    def select_fellow(self) -> None:
        """Another of the selected agent's group that is in the same state."""
        if agent := self.selected:
            self.select_from(agent.group, agent.state_name if agent.in_play else None)

    def toggle_open(self) -> None:
        self.is_open = not self.is_open

    def toggle_marks(self) -> None:
        self.shows_marks = not self.shows_marks

    def show_tab(self, tab: str) -> None:
        self.tab, self.is_open = tab, True

    def next_tab(self) -> None:
        self.show_tab(_after(self.tab, self.tabs, 1))

    def toggle_keys(self) -> None:
        self.show_tab(self.tabs[0] if self.is_open and self.tab == KEYS_TAB else KEYS_TAB)

    @property
    def map_choices(self) -> Sequence[MapChoice]:
        shown = self.shown
        return _map_choices(shown.frame.behaviour) if shown and self.has_tiles else ()

    @property
    def map(self) -> MapChoice | None:
        """The one that was asked for, or else the bot's first map.

        One agent's map says little of a crowd, so there the game's first layer comes before it.
        """
        choices = self.map_choices if self.shows_map else ()
        if self.wanted_map in choices:
            return self.wanted_map
        if self.agents.is_crowd and (layer := next((each for each in choices if each.is_layer), None)):
            return layer
        return next((choice for choice in choices if not choice.is_layer), None)

    def show_map(self, choice: MapChoice | None) -> None:
        self.wanted_map, self.shows_map, self.is_open = choice, choice is not None, True

    def next_map(self) -> None:
        self.show_map(_after(self.map, [None, *self.map_choices], 1))

    def toggle_map(self) -> None:
        self.shows_map = not self.shows_map

    @property
    def rows(self) -> tuple[Row, ...]:
        return outline(self.shown.frame, self.folds) if self.shown else ()

    def select_part(self, path: str) -> None:
        self.part = None if path == self.part else path

    def move_cursor(self, by: int) -> None:
        if paths := [row.part.path for row in self.rows if not row.guard]:
            self.part = _after(self.part, paths, by)
            self.viewport.follows = True

    def fold(self, path: str, folded: bool) -> None:
        self.folds[path] = folded

    def fold_selected(self) -> None:
        for row in self.rows:
            if row.part.path == self.part and row.folded is not None:
                self.fold(row.part.path, not row.folded)

    def reset_view(self) -> None:
        self.part = None
        self.folds.clear()
        self.viewport.reset()


@lru_cache(maxsize=16)
def _map_choices(behaviour: Behaviour) -> tuple[MapChoice, ...]:
    layers = (MapChoice(name, is_layer=True) for name in behaviour.host.layers)
    return (*map(MapChoice, behaviour.maps), *layers) if behaviour.host.locate else ()


def _after(current: object, items: Sequence[Item], by: int) -> Item:
    """The neighbour of `current`, going round; the first item if it is not among them."""
    index = next((i + by for i, item in enumerate(items) if item == current), 0)
    return items[index % len(items)]
