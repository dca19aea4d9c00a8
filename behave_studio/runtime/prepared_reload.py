"""A crowd's reload in two stages: new trees are built over many frames, and then all swapped in at once."""

from collections import deque
from collections.abc import Collection, Iterable

from behave_studio.language.program import Behaviour, walk
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.build import RunnerTree
from behave_studio.runtime.reload.handover import HandoverCache
from behave_studio.runtime.reload.result import Reload

_FEW_AGENTS = 16
"""So many are reloaded in the frame that the save arrives in."""
_PARTS_A_FRAME = 1000
"""A few milliseconds of building."""


class PreparedReload:
    """Preparing changes no agent, so the outcome is that of `Agent.reload` at the moment of `apply`."""

    def __init__(self, behaviour: Behaviour, agents: Iterable[Agent] = ()) -> None:
        self.behaviour = behaviour
        self._waiting = list(agents)
        if len(self._waiting) <= _FEW_AGENTS or behaviour.root is None:
            self._waiting = []
        self._trees: dict[Agent, RunnerTree] = {}
        self._cache = HandoverCache()

    def advance(self) -> bool:
        """Do one frame's share. False if there was nothing left to do, so that it is time to `apply`."""
        if not self._waiting:
            return False
        assert self.behaviour.root is not None
        count = max(1, _PARTS_A_FRAME // sum(1 for _ in walk(self.behaviour.root)))
        for agent in self._waiting[-count:]:
            self._trees[agent] = agent._build_tree(self.behaviour)
        del self._waiting[-count:]
        return True

    def apply(self, agent: Agent) -> None:
        """Also for an agent that was not prepared, such as one that has been made since."""
        agent._reload(self.behaviour, self._trees.pop(agent, None), self._cache)


class SaveQueue:
    """Holds saves back, in order, while their agents' new trees are built."""

    def __init__(self) -> None:
        self._saves: deque[Reload] = deque()
        self._prepared: PreparedReload | None = None
        """For the first of the saves."""

    def advance(
        self, saves: Iterable[Reload], agents: Collection[Agent]
    ) -> list[tuple[Reload, PreparedReload | None]]:
        """Call it once a frame, with what has been saved since. Returns the saves that are now due."""
        self._saves += saves
        due = []
        while self._saves:
            save = self._saves[0]
            if save.behaviour and not self._prepared:
                affected = (agent for agent in agents if agent.behaviour.file == save.file)
                self._prepared = PreparedReload(save.behaviour, affected)
            if self._prepared and self._prepared.advance():
                break
            due.append((self._saves.popleft(), self._prepared))
            self._prepared = None
        return due
