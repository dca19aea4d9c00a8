"""Turns real time into game ticks: pausing, stepping, slow and fast."""

from collections.abc import Iterator

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_LONGEST_FRAME = 0.1
"""Time beyond this is dropped, so that a slow frame cannot cause a slower one."""
_LONGEST_WAIT = 5.0
"""Game seconds that a step waits for a decision."""


class Playback:
    def __init__(self, ticks_per_second: int) -> None:
        self.paused = False
        self.speed = 1.0
        self._ticks_per_second = ticks_per_second
        self._owed = 0.0
        self._steps = 0
        self._awaited: int | None = None
        """The agent whose next decision ends the steps."""

    @property
    def blend(self) -> float:
        """How far the picture lies between the last two ticks."""
        return 1.0 if self.paused else min(1.0, max(0.0, self._owed))

    @property
    def pace(self) -> str:
        """In words. Empty while the game runs at its own speed."""
        speed = "" if self.speed == 1 else f"{self.speed:g}\N{MULTIPLICATION SIGN}"
        return f"Paused  {speed}".strip() if self.paused else speed

    def resume(self) -> None:
        if self.paused:
            self.paused, self._owed = False, 1.0  # the paused picture is a whole tick, so go on from there

    def step_tick(self) -> None:
        self.paused = True
        self._steps += 1

    def step_decision(self, agent: int | None) -> None:
        self.paused, self._awaited = True, agent
        self._steps = round(_LONGEST_WAIT * self._ticks_per_second)

    def decided(self, agent: int) -> None:
        if agent == self._awaited:
            self.drop_steps()

    def take_step(self) -> bool:
        """Whether to play one frame while paused. A game's own loop calls this in place of `ticks`."""
        if not self._steps:
            self.drop_steps()
            return False
        self._steps -= 1
        return True

    def drop_steps(self) -> None:
        self._steps, self._awaited = 0, None

    def ticks(self, seconds: float) -> Iterator[None]:
        """Yields once for each tick to play after `seconds` of real time. A tick may pause it."""
        while self._steps:
            self._steps -= 1
            yield
        self.drop_steps()
        if not self.paused:
            self._owed += min(seconds, _LONGEST_FRAME) * self.speed * self._ticks_per_second
        while not self.paused and self._owed >= 1 - 1e-9:
            self._owed -= 1
            yield
