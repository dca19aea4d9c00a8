"""Keeps the garbage collector off the history, which it would take half a second to walk."""

import gc

_FEWEST_DISCARDS, _DISCARDS_AN_AGENT = 100, 4


class Sweeper:
    """A frozen object is freed by its reference count alone, and an agent's tree is full of cycles.

    So it counts the trees that deaths and reloads discard, and thaws everything once they are many.
    """

    def __init__(self) -> None:
        self._discarded = 0

    def discard(self, trees: int = 1) -> None:
        self._discarded += trees

    def set_aside(self, agents: int) -> None:
        """Call it often: as a rule it walks only the youngest objects."""
        if self._discarded >= max(_FEWEST_DISCARDS, _DISCARDS_AN_AGENT * agents):
            self.sweep()
        else:
            gc.collect(generation=1)
        gc.freeze()

    def sweep(self) -> None:
        self.release()
        gc.collect()

    def release(self) -> None:
        gc.unfreeze()
        self._discarded = 0
