"""Every agent that the debugger knows, and the few of them that it traces."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from behave_studio.debugger.subject import Subject
from behave_studio.language.program import Behaviour
from behave_studio.overlay.theme import Colour

MOST_WITHOUT_A_CROWD = 8
FOLLOWED_IN_A_CROWD = 6

Census = Mapping[str, Counter[str]]
"""For each group, how many of its agents are in each state."""


@dataclass
class Group:
    """The agents of one seat, or of one file and preset."""

    colour: Colour
    eldest: Subject
    """The oldest in play, or else the last to leave."""
    most: int = 0
    """How many it has had at once."""
    members: dict[int, Subject] = field(default_factory=dict)
    """Those in play, oldest first."""

    @property
    def behaviour(self) -> Behaviour:
        return self.eldest.agent.behaviour

    @property
    def only_idles(self) -> bool:
        """Such as a stand-in for a person. There is nothing to learn from its decisions."""
        root = self.behaviour.root
        return root is not None and root.kind == "idle" and not root.modifiers


class Roster:
    """Follows every agent while there are few. In a crowd: the latest chosen, and one of each group."""

    def __init__(self) -> None:
        self.subjects: dict[int, Subject] = {}
        """Those in play, and those out of play that are still followed."""
        self.groups: dict[str, Group] = {}
        self.followed: list[Subject] = []
        """Those whose decisions are kept, in the order that they are listed."""
        self.selected_key: int | None = None
        self.is_crowd = False
        """It stays so until `clear`, lest the panels come and go."""
        self.census: Census = {}
        self.changes = 0
        """Rises whenever an agent comes or goes."""
        self._chosen_at: dict[Subject, int] = {}
        self._watched_files: Collection[str | None] = ()

    @property
    def selected(self) -> Subject | None:
        return None if self.selected_key is None else self.subjects.get(self.selected_key)

    def in_play(self) -> Iterator[Subject]:
        return (subject for group in self.groups.values() for subject in group.members.values())

    def add(self, subject: Subject) -> None:
        self.forget(subject.key)
        self.subjects[subject.key] = subject
        self.enlist(subject)
        if self.selected_key is None:
            self.selected_key = subject.key
        self.is_crowd = self.is_crowd or self._count() > MOST_WITHOUT_A_CROWD
        is_first = len(self.groups[subject.group].members) == 1
        if not self.is_crowd or is_first or subject is self.selected:
            self._follow(subject)
        else:
            self._trace(subject)
            self._make_room()

    def enlist(self, subject: Subject) -> None:
        """Count it as in play."""
        group = self.groups.setdefault(subject.group, Group(subject.colour, subject))
        group.members[subject.key] = subject
        group.eldest, group.most = next(iter(group.members.values())), max(group.most, len(group.members))
        self.changes += 1

    def retire(self, key: int) -> None:
        """It has left play. If it was followed, its decisions can still be looked at."""
        if (subject := self.subjects.get(key)) is None or not subject.in_play:
            return
        subject.retire()
        group = self.groups[subject.group]
        del group.members[key]
        group.eldest = next(iter(group.members.values()), subject)
        self.changes += 1
        if subject not in self.followed:
            del self.subjects[key]
        elif group.members and not any(other.key in group.members for other in self.followed):
            self._follow(group.eldest)

    def forget(self, key: int) -> None:
        self.retire(key)
        if subject := self.subjects.get(key):
            self._let_go(subject)

    def clear(self) -> None:
        """Forget every agent. One that comes back under the selected key is selected again."""
        for subject in self.in_play():
            subject.retire()
        self.subjects, self.groups, self.followed, self._chosen_at = {}, {}, [], {}
        self.is_crowd, self.census = False, {}

    def select(self, key: int) -> None:
        self.selected_key = key
        if subject := self.selected:
            self._chosen_at[subject] = max(self._chosen_at.values(), default=0) + 1
            self._follow(subject)

    def watch(self, files: Collection[str | None]) -> None:
        """Trace all that run these files, or with None any file, for breakpoints. No history is kept."""
        if files != self._watched_files:
            self._watched_files = files
            for subject in self.in_play():
                self._trace(subject)

    def take_census(self) -> None:
        self.census = {
            name: Counter(subject.state_name for subject in group.members.values())
            for name, group in self.groups.items()
        }

    def next_of(self, group: str, state: str | None = None) -> Subject | None:
        """The member after the selected one, going round; with `state`, the next that is in it now."""
        members = self.groups[group].members.values() if group in self.groups else ()
        found = [subject for subject in members if state in (None, subject.state_name)]
        after = next((index + 1 for index, subject in enumerate(found) if subject is self.selected), 0)
        return found[after % len(found)] if found else None

    def _count(self) -> int:
        return sum(len(group.members) for group in self.groups.values())

    def _follow(self, subject: Subject) -> None:
        if subject not in self.followed:
            self.followed.append(subject)
            self._trace(subject)
            self._make_room()

    def _make_room(self) -> None:
        while len(self.followed) > (FOLLOWED_IN_A_CROWD if self.is_crowd else MOST_WITHOUT_A_CROWD):
            others = [subject for subject in self.followed if subject is not self.selected]
            if not self.is_crowd:
                others = [subject for subject in others if not subject.in_play] or others
            self._let_go(min(others, key=self._worth))

    def _worth(self, subject: Subject) -> tuple[bool, int, bool, bool, int]:
        """The last of a group stays, and then the latest chosen."""
        fellows = sum(other.in_play and other.group == subject.group for other in self.followed)
        place = self.followed.index(subject)
        age = -place if subject.in_play else place
        decides = not self.groups[subject.group].only_idles
        is_last = decides and subject.in_play and fellows == 1
        return is_last, self._chosen_at.get(subject, 0), decides, subject.in_play, age

    def _let_go(self, subject: Subject) -> None:
        self.followed.remove(subject)
        self._chosen_at.pop(subject, None)
        if subject.in_play:
            self._trace(subject)
        else:
            del self.subjects[subject.key]

    def _trace(self, subject: Subject) -> None:
        is_watched = None in self._watched_files or subject.agent.behaviour.file in self._watched_files
        is_followed = subject in self.followed
        subject.trace(is_on=is_followed or is_watched, keeps_history=is_followed)
