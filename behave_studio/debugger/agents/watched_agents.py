"""Every agent that the debugger knows, and the few of them that it traces."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from behave_studio.debugger.agents.traced_agent import TracedAgent
from behave_studio.language.kinds import kind_of
from behave_studio.language.program import Behaviour

MOST_WITHOUT_A_CROWD = 8
FOLLOWED_IN_A_CROWD = 6


class StateCounts(Counter[str]):
    """How many of a group's agents are in each state."""

    agents = 0
    """With regions an agent is in several states, so this can be less than the total."""


Census = Mapping[str, StateCounts]
"""By group."""


@dataclass
class Group:
    """The agents of one seat, or of one file and preset."""

    oldest: TracedAgent
    """The oldest in play, or else the last to leave."""
    most: int = 0
    """How many it has had at once."""
    members: dict[int, TracedAgent] = field(default_factory=dict)
    """Those in play, oldest first."""

    def count_states(self) -> StateCounts:
        counts = StateCounts(name for traced in self.members.values() for name in traced.state_names)
        counts.agents = len(self.members)
        return counts

    @property
    def behaviour(self) -> Behaviour:
        return self.oldest.behaviour

    @property
    def only_idles(self) -> bool:
        """Such as a stand-in for a person. There is nothing to learn from its decisions."""
        root = self.behaviour.root
        return root is not None and not (
            root.modifiers or kind_of(root).can_succeed or kind_of(root).can_fail
        )


class WatchedAgents:
    """Follows every agent while there are few. In a crowd: the latest chosen, and one of each group."""

    def __init__(self) -> None:
        self.by_key: dict[int, TracedAgent] = {}
        """Those in play, and those out of play that are still followed."""
        self.groups: dict[str, Group] = {}
        self.followed: list[TracedAgent] = []
        """Those whose decisions are kept, in the order that they are listed."""
        self.is_crowd = False
        """Stays true until `clear()`, so that the panels do not flicker."""
        self.census: Census = {}
        self.changes = 0
        """Rises whenever an agent comes or goes."""
        self._shown: dict[str, int] = {}
        """By view, the key of the agent that it shows. That agent stays followed."""
        self._chosen_at: dict[TracedAgent, int] = {}
        self._watched_files: Collection[str | None] = ()

    def in_play(self) -> Iterator[TracedAgent]:
        return (traced for group in self.groups.values() for traced in group.members.values())

    def dead(self) -> list[TracedAgent]:
        """The followed agents that have died, the latest first."""
        dead = [traced for traced in self.followed if traced.death]
        return sorted(dead, key=lambda traced: -(traced.left_at or 0))

    def add(self, traced: TracedAgent) -> None:
        self.forget(traced.key)
        self.by_key[traced.key] = traced
        self.mark_in_play(traced)
        self.is_crowd = self.is_crowd or self._count() > MOST_WITHOUT_A_CROWD
        is_first = len(self.groups[traced.group].members) == 1
        if not self.is_crowd or is_first or traced.key in self._shown.values():
            self._follow(traced)
        else:
            self._trace(traced)
            self._make_room()

    def mark_in_play(self, traced: TracedAgent) -> None:
        group = self.groups.setdefault(traced.group, Group(traced))
        group.members[traced.key] = traced
        group.oldest, group.most = next(iter(group.members.values())), max(group.most, len(group.members))
        self.changes += 1

    def retire(self, key: int) -> None:
        """It has left play. If it was followed, its decisions can still be looked at."""
        if (traced := self.by_key.get(key)) is None or not traced.in_play:
            return
        traced.retire()
        group = self.groups[traced.group]
        del group.members[key]
        group.oldest = next(iter(group.members.values()), traced)
        self.changes += 1
        if traced not in self.followed:
            del self.by_key[key]
        elif group.members and not any(other.key in group.members for other in self.followed):
            self._follow(group.oldest)

    def forget(self, key: int) -> None:
        self.retire(key)
        if traced := self.by_key.get(key):
            self._unfollow(traced)

    def clear(self) -> None:
        """Forgets every agent. One that comes back under a key that a view shows is followed again."""
        for traced in self.in_play():
            traced.retire()
        self.by_key, self.groups, self.followed, self._chosen_at = {}, {}, [], {}
        self.is_crowd, self.census = False, {}

    def look_at(self, view: str, traced: TracedAgent | None) -> None:
        self._shown.pop(view, None)
        if traced:
            self._shown[view] = traced.key
            if len(self.by_key) > 1:  # the first agent is shown without anyone having chosen it
                self._chosen_at[traced] = max(self._chosen_at.values(), default=0) + 1
            self._follow(traced)

    def trace_files(self, files: Collection[str | None]) -> None:
        """Traces every agent of these files for breakpoints, keeping no history. None means any file."""
        if files != self._watched_files:
            self._watched_files = files
            for traced in self.in_play():
                self._trace(traced)

    def take_census(self) -> None:
        self.census = {name: group.count_states() for name, group in self.groups.items()}

    def next_of(self, group: str, state: str | None, key: int | None) -> TracedAgent | None:
        """The member after `key`, wrapping round. With `state`, only those that are in it now count."""
        members = self.groups[group].members.values() if group in self.groups else ()
        found = [traced for traced in members if state is None or state in traced.state_names]
        after = next((index + 1 for index, traced in enumerate(found) if traced.key == key), 0)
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
            others = [traced for traced in self.followed if traced.key not in self._shown.values()]
            if not others:
                return
            if not self.is_crowd:
                others = [traced for traced in others if not traced.in_play] or others
            self._unfollow(min(others, key=self._keep_priority))

    def _keep_priority(self, traced: TracedAgent) -> tuple[bool, int, bool, bool, int]:
        """The last of a group stays, and then the latest chosen."""
        in_group = sum(other.in_play and other.group == traced.group for other in self.followed)
        place = self.followed.index(traced)
        age = -place if traced.in_play else place
        decides = not self.groups[traced.group].only_idles
        is_last = decides and traced.in_play and in_group == 1
        return is_last, self._chosen_at.get(traced, 0), decides, traced.in_play, age

    def _unfollow(self, traced: TracedAgent) -> None:
        self.followed.remove(traced)
        self._chosen_at.pop(traced, None)
        if traced.in_play:
            self._trace(traced)
        else:
            del self.by_key[traced.key]

    def _trace(self, traced: TracedAgent) -> None:
        is_watched = None in self._watched_files or traced.behaviour.file in self._watched_files
        is_followed = traced in self.followed
        traced.trace(is_on=is_followed or is_watched, keeps_history=is_followed)
