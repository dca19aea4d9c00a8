"""A crowd's reload, spread over frames: new trees are built, then swapped in, and the old ones freed."""

from collections import deque
from collections.abc import Collection, Iterable

from behave_studio.interpreter import Promotion
from behave_studio.language.program import Behaviour, walk
from behave_studio.runtime.agent import Agent
from behave_studio.runtime.build import RunnerTree
from behave_studio.runtime.reload.handover import HandoverCache
from behave_studio.runtime.reload.result import Reload

FEW_AGENTS = 16
"""So many are reloaded in the frame that the save arrives in."""
SWAPS_A_FRAME = 200
_PARTS_A_FRAME = 1000
"""A few milliseconds of building, or of freeing."""


class PreparedReload:
    """Preparing changes no agent, so the outcome is that of `Agent.reload` at the moment of `apply`."""

    def __init__(self, behaviour: Behaviour, agents: Iterable[Agent] = ()) -> None:
        self.behaviour = behaviour
        agents = list(agents)
        self.is_for_a_crowd = len(agents) > FEW_AGENTS and behaviour.root is not None
        self.waiting = agents if self.is_for_a_crowd else []
        """The agents whose trees are still to be built."""
        self.frees_every_tree = not any(map(_is_in_py_trees, self.waiting))
        self._trees: dict[Agent, RunnerTree] = {}
        """Built, and not yet taken."""
        self._old_trees: list[RunnerTree] = []
        self._cache = HandoverCache()

    def build_some(self) -> None:
        """One frame's share of the agents that are `waiting`."""
        count = self._trees_a_frame()
        for agent in self.waiting[-count:]:
            self._trees[agent] = agent._build_tree(self.behaviour)
        del self.waiting[-count:]

    def has_tree_for(self, agent: Agent) -> bool:
        return agent in self._trees

    def apply(self, agent: Agent) -> None:
        """Also for an agent that was not prepared, such as one that has been made since."""
        old = agent._tree
        agent._check_version(self.behaviour)
        agent._reload(self.behaviour, self._trees.pop(agent, None), self._cache)
        if agent._tree is not old and not _is_in_py_trees(agent):
            self._old_trees.append(old)

    @property
    def has_trees_to_free(self) -> bool:
        return bool(self._old_trees or self._trees)

    def free_some(self) -> None:
        """Old trees, then those that no agent took. Left to the collector, they would hold a frame."""
        for _ in range(self._trees_a_frame()):
            if self._old_trees:
                if not (tree := self._old_trees.pop()).is_read_by_a_map():
                    tree.take_apart()
            elif self._trees:
                self._trees.popitem()[1].take_apart()

    def _trees_a_frame(self) -> int:
        assert self.behaviour.root is not None
        return max(1, _PARTS_A_FRAME // sum(1 for _ in walk(self.behaviour.root)))


class SaveQueue:
    """Holds saves back, in order, while their agents' new trees are built.

    With `promotes`, those trees set off no full collection. It is for a loop that leaves that to Python.
    """

    def __init__(self, promotes: bool = False) -> None:
        self.saves: deque[Reload] = deque()
        self._promotes = promotes
        self._promotion = Promotion(promotes)
        self._prepared: PreparedReload | None = None
        """For the first of the saves."""
        self._freeing: list[PreparedReload] = []
        """Those that have been due, until their old trees are freed."""

    def add(self, saves: Iterable[Reload]) -> None:
        """A newer version replaces those that wait behind a crowd's reload, so that typing makes no queue."""
        for save in saves:
            if self._prepared and save.behaviour:
                first, *rest = self.saves
                kept = (each for each in rest if each.file != save.file or _changes_file(each))
                self.saves = deque([first, *kept])
            self.saves.append(save)

    def advance(self, agents: Collection[Agent]) -> list[tuple[Reload, PreparedReload | None]]:
        """One frame's work. Returns the saves that are now due: apply them all before the next call."""
        self._freeing = [each for each in self._freeing if each.has_trees_to_free]
        if self._freeing:
            self._freeing[0].free_some()
        due = []
        while self.saves:
            save = self.saves[0]
            if save.behaviour and not self._prepared:
                affected = (agent for agent in agents if agent.behaviour.file == save.file)
                self._prepared = PreparedReload(save.behaviour, affected)
                self._promotion = Promotion(self._promotes and self._prepared.frees_every_tree)
            if self._prepared and self._prepared.waiting:
                with self._promotion.of_new_objects():
                    self._prepared.build_some()
                break
            prepared, self._prepared = self._prepared, None
            due.append((self.saves.popleft(), prepared))
            if prepared:
                self._freeing.append(prepared)
                if prepared.is_for_a_crowd:
                    break
        return due

    def start_over(self) -> None:
        """For when the agents have all been replaced."""
        self._prepared = None


def _is_in_py_trees(agent: Agent) -> bool:
    """The tree around it may still hold its old nodes, so they are not taken apart."""
    return agent._node is not None


def _changes_file(save: Reload) -> bool:
    """The agents go on with another file, which a newer version of the old one does not undo."""
    return save.behaviour is not None and save.behaviour.file != save.file
