"""Who is on a team, who holds its tokens, and how its events reach them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from behave_studio.language import limits
from behave_studio.language.compile.teams import type_clash
from behave_studio.language.diagnostics import BehaviourError, Diagnostic
from behave_studio.language.program import Behaviour
from behave_studio.runtime.teams.shared_memory import SharedMemory
from behave_studio.vocabulary import Word, to_language


class SharedTypeError(BehaviourError, ValueError):
    """Two members give one shared key different types."""


class QueuedEvent(NamedTuple):
    name: str
    fields: Mapping[str, Any]

    def as_known_by(self, declared: Word) -> "QueuedEvent":
        """Without the fields that this declaration lacks, or gives another type."""
        fields = {}
        for each in declared.parameters:
            with suppress(KeyError, TypeError):
                fields[each.name] = to_language(each.type, self.fields[each.name])
        return QueuedEvent(self.name, fields)


class Member(Protocol):
    """An agent's RunContext, which outlasts reloads."""

    name: str
    behaviour: Behaviour
    body: Any
    inbox: list[QueuedEvent]
    team_events: int


class TeamState:
    """The runtime's side of a Team."""

    def __init__(self) -> None:
        self.members: dict[Member, Behaviour] = {}
        """In the order they joined. A stopped agent is not one until it ticks again."""
        self.joined = 0
        self.memory = SharedMemory()
        self.holders: dict[str, Counter[Member]] = {}
        """By token: each member that holds one, and how many of its nodes are using it."""
        self._behaviours: Counter[Behaviour] = Counter()

    def clash(self, behaviour: Behaviour, replaces: Behaviour | None = None) -> Diagnostic | None:
        """Members that run the version being replaced do not count, since they are reloaded next."""
        others = list(self._behaviours) if behaviour.shared_keys else []
        if replaces and replaces.file == behaviour.file:
            others = [other for other in others if other.bundle != replaces.bundle]
        elif replaces and self._behaviours[replaces] == 1:
            others = [other for other in others if other is not replaces]
        return clash_with(behaviour, others)

    def join(self, member: Member) -> None:
        """Also after its behaviour has changed."""
        if member in self.members:
            self._count_out(self.members[member])
        self.members[member] = member.behaviour
        self._behaviours[member.behaviour] += 1

    def leave(self, member: Member) -> None:
        if member in self.members:
            self._count_out(self.members.pop(member))

    def _count_out(self, behaviour: Behaviour) -> None:
        self._behaviours[behaviour] -= 1
        if not self._behaviours[behaviour]:
            del self._behaviours[behaviour]

    def take_token(self, name: str, member: Member, number: float) -> bool:
        holders = self.holders.setdefault(name, Counter())
        if member not in holders and len(holders) + 1 > number:
            return False
        holders[member] += 1
        return True

    def give_back_token(self, name: str, member: Member) -> None:
        holders = self.holders[name]
        holders[member] -= 1
        if not holders[member]:
            del holders[member]

    def holder_names(self, token: str) -> tuple[str, ...]:
        return tuple(member.name for member in self.holders.get(token, ()))

    def send(self, event: QueuedEvent, sender: Member) -> list[Member]:
        """Returns the members that have just begun to miss events, because too many are waiting."""
        versions = {
            behaviour: event.as_known_by(behaviour.events[event.name])
            for behaviour in self._behaviours
            if event.name in behaviour.events
        }
        overflowed = []
        for member, behaviour in self.members.items():
            if member is not sender and behaviour in versions:
                member.team_events += 1
                if member.team_events <= limits.WAITING_TEAM_EVENTS:
                    member.inbox.append(versions[behaviour])
                elif member.team_events == limits.WAITING_TEAM_EVENTS + 1:
                    overflowed.append(member)
        return overflowed


def clash_with(behaviour: Behaviour, teammates: Iterable[Behaviour]) -> Diagnostic | None:
    return type_clash(behaviour.shared_keys, (key for other in teammates for key in other.shared_keys))
