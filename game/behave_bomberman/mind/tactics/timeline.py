"""A forecast, cut into one player's steps."""

from behave_bomberman.mind.danger.forecast import NEVER, Forecast
from behave_bomberman.mind.tactics.walker import Walker
from behave_bomberman.rules.units import HALF_TILE, TILE


class Timeline:
    """Step 0 is the time until they can leave their tile. The last entry of each list holds from then on."""

    __slots__ = ("enterable", "survivable", "walker")

    def __init__(self, forecast: Forecast, walker: Walker, now: int, bodies: int = 0) -> None:
        """`bodies` are in the way for as long as one step takes."""
        self.walker = walker
        steps_by = walker.steps_by
        spans = [
            (steps_by(start), NEVER if end == NEVER else steps_by(end - 1), cells)
            for start, end, cells in forecast.deadly
            if end > now + 1
        ]
        # A step can begin only once its tile is clear, which is half a tile before it counts as entered.
        half_step = HALF_TILE // walker.speed
        barriers = [
            (steps_by(end + half_step - 1), cells) for _, end, cells in forecast.barriers if end < NEVER
        ]
        if bodies:
            barriers.append((steps_by(now + TILE // walker.speed + half_step - 1), bodies))
        count = 2 + max([0, *[first if last == NEVER else last for first, last, _ in spans]])
        self.survivable = survivable = [forecast.ground] * count
        """For each step, the cells that do not kill during it."""
        for first, last, cells in spans:
            spared = ~cells
            for step in range(first, count if last == NEVER else last + 1):
                survivable[step] &= spared
        self.enterable = enterable = survivable.copy()
        """Those of them that nothing blocks."""
        blocked, until = 0, count - 1
        for last, cells in [*sorted(barriers, reverse=True), (-1, 0)]:
            if blocked:
                for step in range(last + 1, until):
                    enterable[step] &= ~blocked
            blocked, until = blocked | cells, min(until, last + 1)

    def walks(
        self, width: int, start: int, first: int, last: int, closed: int = 0, first_bits: int = 1
    ) -> list[int]:
        """The cells first reached on each step up to `last`, from the mask `start` at step `first`.

        With the `first_bits` of some copies of the board, it walks on each.
        """
        rings, reached, known = [start], start, len(self.enterable)
        enterable = (self.enterable[-1] & ~closed) * first_bits
        for step in range(first + 1, last + 1):
            if step < known:
                enterable = (self.enterable[step] & ~closed) * first_bits
            beside = reached << 1 | reached >> 1 | reached << width | reached >> width
            before, reached = reached, reached | beside & enterable
            rings.append(reached ^ before)
        return rings
