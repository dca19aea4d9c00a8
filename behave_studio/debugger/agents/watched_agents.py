"""Every agent that the debugger knows, and the few of them that it traces."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.language.program import Behaviour
from behave_studio.overlay.drawing.theme import Colour

MOST_WITHOUT_A_CROWD = 8
FOLLOWED_IN_A_CROWD = 6

Census = Mapping[str, Counter[str]]
"""For each group, how many of its agents are in each state."""


@dataclass
class Group:
    """The agents of one seat, or of one file and preset."""

    colour: Colour
    eldest: TracedAgent
    """The oldest in play, or else the last to leave."""
    most: int = 0
    """How many it has had at once."""
    members: dict[int, TracedAgent] = field(default_factory=dict)
    """Those in play, oldest first."""

    @property
    def behaviour(self) -> Behaviour:
        return self.eldest.agent.behaviour

    @property
    def only_idles(self) -> bool:
        """Such as a stand-in for a person. There is nothing to learn from its decisions."""
        root = self.behaviour.root
        return root is not None and root.kind == "idle" and not root.modifiers


class WatchedAgents:
    """Follows every agent while there are few. In a crowd: the latest chosen, and one of each group."""

    def __init__(self) -> None:
        self.by_key: dict[int, TracedAgent] = {}
        """Those in play, and those out of play that are still followed."""
        self.groups: dict[str, Group] = {}
        self.followed: list[TracedAgent] = []
        """Those whose decisions are kept, in the order that they are listed."""
        self.selected_key: int | None = None
        self.is_crowd = False
        """It stays so until `clear`, lest the panels come and go."""
        self.census: Census = {}
        self.changes = 0
        """Rises whenever an agent comes or goes."""
        self._chosen_at: dict[TracedAgent, int] = {}
        self._watched_files: Collection[str | None] = ()

    @property
    def selected(self) -> TracedAgent | None:
        return None if self.selected_key is None else self.by_key.get(self.selected_key)

    def in_play(self) -> Iterator[TracedAgent]:
        return (traced for group in self.groups.values() for traced in group.members.values())

    def add(self, traced: TracedAgent) -> None:
        self.forget(traced.key)
        self.by_key[traced.key] = traced
        self.enlist(traced)
        if self.selected_key is None:
            self.selected_key = traced.key
        self.is_crowd = self.is_crowd or self._count() > MOST_WITHOUT_A_CROWD
        is_first = len(self.groups[traced.group].members) == 1
        if not self.is_crowd or is_first or traced is self.selected:
            self._follow(traced)
        else:
            self._trace(traced)
            self._make_room()

    def enlist(self, traced: TracedAgent) -> None:
        """Count it as in play."""
        group = self.groups.setdefault(traced.group, Group(traced.colour, traced))
        group.members[traced.key] = traced
        group.eldest, group.most = next(iter(group.members.values())), max(group.most, len(group.members))
        self.changes += 1

    def retire(self, key: int) -> None:
        """It has left play. If it was followed, its decisions can still be looked at."""
        if (traced := self.by_key.get(key)) is None or not traced.in_play:
            return
        traced.retire()
        group = self.groups[traced.group]
        del group.members[key]
        group.eldest = next(iter(group.members.values()), traced)
        self.changes += 1
        if traced not in self.followed:
            del self.by_key[key]
        elif group.members and not any(other.key in group.members for other in self.followed):
            self._follow(group.eldest)

    def forget(self, key: int) -> None:
        self.retire(key)
        if traced := self.by_key.get(key):
            self._let_go(traced)

    def clear(self) -> None:
        """Forget every agent. One that comes back under the selected key is selected again."""
        for traced in self.in_play():
            traced.retire()
        self.by_key, self.groups, self.followed, self._chosen_at = {}, {}, [], {}
        self.is_crowd, self.census = False, {}

    def select(self, key: int) -> None:
        self.selected_key = key
        if traced := self.selected:
            self._chosen_at[traced] = max(self._chosen_at.values(), default=0) + 1
            self._follow(traced)

    def watch(self, files: Collection[str | None]) -> None:
        """Trace all that run these files, or with None any file, for breakpoints. No history is kept."""
        if files != self._watched_files:
            self._watched_files = files
            for traced in self.in_play():
                self._trace(traced)

    def take_census(self) -> None:
        self.census = {
            name: Counter(traced.state_name for traced in group.members.values())
            for name, group in self.groups.items()
        }

    def next_of(self, group: str, state: str | None = None) -> TracedAgent | None:
        """The member after the selected one, going round; with `state`, the next that is in it now."""
        members = self.groups[group].members.values() if group in self.groups else ()
        found = [traced for traced in members if state in (None, traced.state_name)]
        after = next((index + 1 for index, traced in enumerate(found) if traced is self.selected), 0)
        return found[after % len(found)] if found else None

    def _count(self) -> int:
        return sum(len(group.members) for group in self.groups.values())

    def _follow(self, traced: TracedAgent) -> None:
        if traced not in self.followed:
            self.followed.append(traced)
            self._trace(traced)
            self._make_room()

    def _make_room(self) -> None:
        while len(self.followed) > (FOLLOWED_IN_A_CROWD if self.is_crowd else MOST_WITHOUT_A_CROWD):
            others = [traced for traced in self.followed if traced is not self.selected]
            if not self.is_crowd:
                others = [traced for traced in others if not traced.in_play] or others
            self._let_go(min(others, key=self._worth))

    def _worth(self, traced: TracedAgent) -> tuple[bool, int, bool, bool, int]:
        """The last of a group stays, and then the latest chosen."""
        fellows = sum(other.in_play and other.group == traced.group for other in self.followed)
        place = self.followed.index(traced)
        age = -place if traced.in_play else place
        decides = not self.groups[traced.group].only_idles
        is_last = decides and traced.in_play and fellows == 1
        return is_last, self._chosen_at.get(traced, 0), decides, traced.in_play, age

    def _let_go(self, traced: TracedAgent) -> None:
        self.followed.remove(traced)
        self._chosen_at.pop(traced, None)
        if traced.in_play:
            self._trace(traced)
        else:
            del self.by_key[traced.key]

    def _trace(self, traced: TracedAgent) -> None:
        is_watched = None in self._watched_files or traced.agent.behaviour.file in self._watched_files
        is_followed = traced in self.followed
        traced.trace(is_on=is_followed or is_watched, keeps_history=is_followed)
