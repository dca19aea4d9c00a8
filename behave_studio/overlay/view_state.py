"""One view's own state: what is selected, folded and zoomed. It changes the debugger only by commands."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeVar

from behave_studio.debugger.agents.map_reading import map_choices
from behave_studio.debugger.agents.moment import Moment
from behave_studio.debugger.agents.traced_agent import MapChoice, TracedAgent
from behave_studio.debugger.breakpoints import Breakpoint, MemoryBreakpoint
from behave_studio.debugger.clock.history import History
from behave_studio.debugger.debugger import Debugger
from behave_studio.debugger.versions import moved_paths, part_at
from behave_studio.debugger.views.queries import QueryView
from behave_studio.debugger.wording import shorter_paths
from behave_studio.language.program import Behaviour, Node, Part
from behave_studio.overlay.drawing.looks import StateColours
from behave_studio.overlay.drawing.theme import Colour
from behave_studio.overlay.drawing.viewport import Viewport
from behave_studio.overlay.outline import Row, outline
from behave_studio.overlay.pacer import Pacer
from behave_studio.spatial.maps import MapValues

Item = TypeVar("Item")
KEYS_TAB, WHY_TAB, TUNE_TAB, BREAKS_TAB, MEMORY_TAB = "Keys", "Why", "Tune", "Breaks", "Memory"
QUERIES_TAB = "Queries"


@dataclass(eq=False)
class Prompt:
    """A request for one line of text, which is sent as the `argument` of `command`."""

    title: str
    hint: str
    text: str
    command: dict[str, Any]
    argument: str
    accepted: Callable[[], None] = lambda: None
    error: str = ""


@dataclass
class ViewState:
    debugger: Debugger
    seat_colour: Callable[[int], Colour]
    tabs: Sequence[str]
    tab: str
    escape_does: str = ""
    """With the debugger closed, such as "leaves". Nothing, in a loop that is not ours."""
    game_keys: Sequence[tuple[str, Sequence[tuple[str, str]]]] = ()
    """For each person: a name, and (key, what it does)."""
    is_open: bool = True
    shows_marks: bool = True
    status: str = ""
    has_tiles: bool = True
    has_points: bool = False
    """The game says where its tiles are, so maps and routes can be drawn."""
    selected_key: int | None = None
    state_colours: defaultdict[str, StateColours] = field(default_factory=lambda: defaultdict(StateColours))
    part: str | None = None
    """The path of the selected node, state or transition."""
    folds: dict[str, bool] = field(default_factory=dict)
    """By path, what the user has folded or unfolded."""
    viewport: Viewport = field(default_factory=Viewport)
    """That of the panel in use, which the zoom keys act on."""
    wanted_map: MapChoice | None = None
    shows_map: bool = True
    map_values: MapValues | None = None
    map_progress: float | None = None
    """From 0 to 1, while a map of the past is being worked out."""
    wanted_query: tuple[str, str, int] | None = None
    """Its file, name and `reading`."""
    prompt: Prompt | None = None
    cursors: dict[str, int] = field(default_factory=dict)
    """By tab, the row that the keys act on."""
    pacer: Pacer = field(default_factory=Pacer)
    revision: int = 0
    """Raise it after a change that `choices` does not cover, and every panel is redrawn."""
    _queries: tuple[object, Sequence[QueryView]] = (None, ())
    _versions: dict[str, Behaviour] = field(default_factory=dict)
    """By file, the version that `part` and `folds` are paths in."""

    def __post_init__(self) -> None:
        self.agents = self.debugger.agents

    @property
    def choices(self) -> object:
        """Compares equal until something other than the shown moment changes."""
        revisions, bots = (self.revision, self.debugger.revision), (self.selected_key, *self.agents.followed)
        return (
            revisions,
            bots,
            self.part,
            self.wanted_map,
            self.shows_map,
            self.shows_marks,
            self.wanted_query,
        )

    @property
    def history(self) -> History | None:
        return self.debugger.history

    @property
    def is_paused(self) -> bool:
        return self.debugger.playback.paused

    @property
    def selected(self) -> TracedAgent | None:
        return None if self.selected_key is None else self.agents.by_key.get(self.selected_key)

    @property
    def shown(self) -> Moment | None:
        return self.debugger.moment_of(agent) if (agent := self.selected) else None

    @property
    def selected_part(self) -> Part | None:
        return part_at(self.shown.frame.behaviour, self.part) if self.shown else None

    def listed(self, view: str) -> list[Any]:
        """The selected agent's `params`, `memory` or `queries`."""
        return self.debugger.view({"view": view, "agent": self.selected_key}) if self.selected else []

    def do(self, command: str, **arguments: object) -> None:
        """The reply is dropped: a refusal that the designer should see is also a notice."""
        self.debugger.do({"command": command, **arguments})

    def do_to_selected(self, command: str, **arguments: object) -> None:
        self.do(command, agent=self.selected_key if self.selected else None, **arguments)

    def do_to_part(self, command: str, part: Part | None, **arguments: object) -> None:
        if self.shown:
            version = self.debugger.versions.number(self.shown.frame.behaviour)
            self.do_to_selected(command, path=part.path if part else "", version=version, **arguments)

    def forced_result(self, node: Node) -> str | None:
        return self.debugger.forced_results(self.selected).get(node.path) if self.selected else None

    def force(self, part: Part | None) -> None:
        """A node goes from success to failure, and is then released."""
        if isinstance(part, Node):
            result = {None: "success", "success": "failure"}.get(self.forced_result(part))
            self.do_to_part("force_result", part, result=result)
        else:
            self.do_to_part("force_state", part)

    def breakpoint_on(self, part: Part) -> Breakpoint | None:
        shown = self.shown
        return self.debugger.breakpoints.on_part(shown.frame.behaviour, part.path) if shown else None

    def memory_breakpoint(self, name: str) -> Breakpoint | None:
        file = self.selected.behaviour.file if self.selected else ""
        return self.debugger.breakpoints.find(MemoryBreakpoint, file, name)

    def toggle_breakpoint(self, part: Part) -> None:
        if point := self.breakpoint_on(part):
            self.do("remove_breakpoint", breakpoint=point.id)
        else:
            self.do_to_part("break_on_part", part)

    def toggle_memory_breakpoint(self, name: str) -> None:
        if point := self.memory_breakpoint(name):
            self.do("remove_breakpoint", breakpoint=point.id)
        else:
            self.do_to_selected("break_on_memory", name=name)

    def switch_breakpoint(self, point: Breakpoint) -> None:
        self.do("change_breakpoint", breakpoint=point.id, is_on=not point.is_on)

    def next_trigger(self, point: Breakpoint, by: int = 1) -> None:
        self.do("change_breakpoint", breakpoint=point.id, trigger=_after(point.trigger, point.triggers, by))

    def follow_version(self) -> None:
        """Moves the selection and the folds to the version that is shown, after a reload or a rewind."""
        if self.shown is None:
            return
        new = self.shown.frame.behaviour
        old, self._versions[new.file] = self._versions.get(new.file, new), new
        if old is not new and (self.part or self.folds):
            moved = moved_paths(old, new)
            self.part = self.part and moved.get(self.part, self.part)
            self.folds = {moved.get(path, path): is_folded for path, is_folded in self.folds.items()}

    def colour_of(self, group: str, state: str) -> Colour:
        return self._colours(group)[self._colour_key(state)]

    def keep_colours_apart(self, group: str, states: Iterable[str]) -> None:
        """Call it before drawing these states side by side."""
        self._colours(group).keep_apart(pairwise(map(self._colour_key, states)))

    def _colours(self, group: str) -> StateColours:
        """A crowd's states are told apart by colour, so each group has the whole palette."""
        return self.state_colours[group if self.agents.is_crowd else ""]

    def _colour_key(self, state: str) -> str:
        """A crowd is counted by innermost state, and an agent's lane has the same colours."""
        return shorter_paths(state)[-1] if self.agents.is_crowd else state

    def look_at(self, key: int) -> None:
        if key != self.selected_key:
            self.selected_key, self.part = key, None
        self.do_to_selected("look_at", view=f"overlay {id(self)}")
        self.follow_version()

    def select(self, key: int) -> None:
        self.look_at(key)
        self.is_open = True

    def select_next(self) -> None:
        if keys := [agent.key for agent in self.agents.followed]:
            self.select(_after(self.selected_key, keys, 1 if self.is_open else 0))

    def select_nth(self, index: int) -> None:
        if index < len(self.agents.followed):
            self.select(self.agents.followed[index].key)

    def select_from(self, group: str, state: str | None = None) -> None:
        """The group's next agent, or its next in that state."""
        if agent := self.agents.next_of(group, state, self.selected_key):
            self.select(agent.key)

    def select_alike(self) -> None:
        """Another of the selected agent's group that is in the same state."""
        if agent := self.selected:
            self.select_from(agent.group, agent.state_names[-1] if agent.in_play else None)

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
        return map_choices(shown.frame.behaviour) if shown and self.has_tiles else ()

    @property
    def map(self) -> MapChoice | None:
        """The one that was asked for, or else the bot's first map.

        One agent's map says little of a crowd, so there the game's first layer comes before it.
        """
        choices = self.map_choices if self.shows_map and not self.shows_scores else ()
        if self.wanted_map in choices:
            return self.wanted_map
        if self.agents.is_crowd and (layer := next((each for each in choices if each.is_layer), None)):
            return layer
        return next((choice for choice in choices if not choice.is_layer), None)

    def show_map(self, choice: MapChoice | None) -> None:
        self.wanted_map, self.shows_map, self.is_open = choice, choice is not None, True
        self.tab = self.tabs[0] if self.shows_scores else self.tab

    def next_map(self) -> None:
        self.show_map(_after(self.map, [None, *self.map_choices], 1))

    def toggle_map(self) -> None:
        self.shows_map = not self.shows_map

    @property
    def queries(self) -> Sequence[QueryView]:
        if self._queries[0] != (shown := (self.shown, self.debugger.revision)):
            self._queries = shown, self.listed("queries")
        return self._queries[1]

    @property
    def query(self) -> QueryView | None:
        """The one that was asked for, or else the first that has been read."""
        file, name, reading = self.wanted_query or ("", "", 0)
        if same := [each for each in self.queries if (each["file"], each["name"]) == (file, name)]:
            return next((each for each in same if each["reading"] == reading), same[0])
        return min(self.queries, key=lambda each: each["time"] is None, default=None)

    @property
    def has_places(self) -> bool:
        """The game can say where a sketch or a query's candidate goes."""
        return self.has_tiles or self.has_points

    @property
    def shows_scores(self) -> bool:
        """A query's scores take the map's place on the board."""
        return self.tab == QUERIES_TAB and self.has_places and self.query is not None

    def show_query(self, query: QueryView) -> None:
        self.wanted_query = query["file"], query["name"], query["reading"]
        self.point_at(QUERIES_TAB, 0)

    def next_query(self) -> None:
        if self.queries:
            if self.is_open and self.tab == QUERIES_TAB:
                self.show_query(_after(self.query, self.queries, 1))
            self.show_tab(QUERIES_TAB)

    @property
    def rows(self) -> tuple[Row, ...]:
        return outline(self.shown.frame, self.folds) if self.shown else ()

    def select_part(self, path: str) -> None:
        self.part = None if path == self.part else path

    def reveal_part(self, path: str) -> None:
        self.part, self.viewport.follows, steps = path, True, path.split("/")
        self.folds.update({"/".join(steps[:end]): False for end in range(1, len(steps))})

    def cursor(self, tab: str, rows: int) -> int:
        return max(0, min(self.cursors.get(tab, 0), rows - 1))

    def point_at(self, tab: str, row: int) -> None:
        self.cursors[tab] = row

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


def _after(current: object, items: Sequence[Item], by: int) -> Item:
    """The neighbour of `current`, going round; the first item if it is not among them."""
    index = next((i + by for i, item in enumerate(items) if item == current), 0)
    return items[index % len(items)]
