"""Stacks things in columns so that the strands between neighbouring columns are short and seldom cross."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

_ROUNDS = 6
_PIN_GAP = 14


@dataclass(eq=False)
class Slot:
    """The room that a box, a label or a passing arrow takes in its column."""

    column: int
    width: float = 0
    height: float = 0
    margin: float = _PIN_GAP / 2
    y: float = 0
    """Of its middle."""
    pins: list["Pin"] = field(default_factory=list)
    spreads_pins: bool = False
    """Or else all strands meet at one point of each side, as a tree's branches do."""


@dataclass(eq=False)
class Pin:
    """One end of a strand, `offset` below the middle of its slot."""

    slot: Slot
    offset: float = 0
    is_fixed: bool = False
    other: "Pin" = field(init=False)

    @property
    def y(self) -> float:
        return self.slot.y + self.offset

    @property
    def side(self) -> int:
        return self.other.slot.column - self.slot.column


def strand(first: Pin, last: Pin) -> Pin:
    first.other, last.other = last, first
    first.slot.pins.append(first)
    last.slot.pins.append(last)
    return first


def stack(columns: Sequence[list[Slot]]) -> None:
    """Gives every slot its `y`, so that no two in a column meet."""
    slots = [slot for column in columns for slot in column]
    for slot in slots:
        if slot.spreads_pins:
            sides = [pin.side for pin in slot.pins]
            slot.height = max(slot.height, _PIN_GAP * max(sides.count(-1), sides.count(1)))
    for column in columns:
        _order(column, sides=(-1,))
    for column in columns[1::2]:  # labels and bends, now that the boxes on both sides have their order
        _order(column, sides=(-1, 1))
    for _ in range(_ROUNDS):
        for side, sweep in ((1, columns[::-1]), (-1, columns)):
            for column in sweep:
                _settle(column, side)
    for column in columns[::-1]:
        _settle(column, 1)
    for slot in slots:
        if slot.spreads_pins:
            _spread_pins(slot, -1)
            _spread_pins(slot, 1)


def _order(column: list[Slot], sides: tuple[int, ...]) -> None:
    """By their neighbours on those sides. Ties stay as given, which keeps a tree's children in order."""

    def pull(slot: Slot) -> float:
        return fmean([pin.other.y for pin in slot.pins if pin.side in sides] or [float("inf")])

    column.sort(key=pull)
    y = 0.0
    for slot in column:
        slot.y = y + _room(slot) / 2
        y += _room(slot)


def _room(slot: Slot) -> float:
    return slot.height + 2 * slot.margin


def _settle(column: list[Slot], side: int) -> None:
    """Moves each towards its neighbours on one side, or on the other if it has none there."""
    wishes = []
    for slot in column:
        pins = [pin for pin in slot.pins if pin.side == side] or slot.pins
        wishes.append(fmean([pin.other.y - pin.offset for pin in pins] or [slot.y]))
    for slot, y in zip(column, _apart(wishes, list(map(_room, column))), strict=True):
        slot.y = y


def _spread_pins(slot: Slot, side: int) -> None:
    pins = sorted((pin for pin in slot.pins if pin.side == side), key=lambda pin: pin.other.y)
    reach = max(slot.height / 2 - _PIN_GAP, _PIN_GAP * (len(pins) - 1) / 2)
    if fixed := [pin.offset for pin in pins if pin.is_fixed]:
        _fit_between([pin for pin in pins if not pin.is_fixed], fixed, slot.height / 2 - _PIN_GAP / 2)
        return
    offsets = _apart([pin.other.y - slot.y for pin in pins], [_PIN_GAP] * len(pins))
    for above, (pin, offset) in enumerate(zip(pins, offsets, strict=True)):
        below = len(pins) - 1 - above
        pin.offset = min(max(offset, above * _PIN_GAP - reach), reach - below * _PIN_GAP)


def _fit_between(pins: list[Pin], taken: list[float], reach: float) -> None:
    for pin in pins:
        wish = min(max(pin.other.y - pin.slot.y, -reach), reach)
        near = [wish, *(offset + step for offset in taken for step in (-_PIN_GAP, _PIN_GAP))]
        free = [y for y in near if abs(y) <= reach and all(abs(y - other) > _PIN_GAP - 1 for other in taken)]
        pin.offset = min(free, key=lambda y: abs(y - wish), default=wish)
        taken.append(pin.offset)


def _apart(wishes: Sequence[float], rooms: Sequence[float]) -> list[float]:
    """The middles nearest to those wished that keep the order and do not overlap."""
    packed, used = [], 0.0
    for room in rooms:
        packed.append(used + room / 2)
        used += room
    # Neighbours that push each other move as one run, by the mean of the shifts that they wish.
    runs: list[tuple[float, int]] = []
    for wish, middle in zip(wishes, packed, strict=True):
        shift, size = wish - middle, 1
        while runs and runs[-1][0] > shift:
            earlier, more = runs.pop()
            shift, size = (shift * size + earlier * more) / (size + more), size + more
        runs.append((shift, size))
    shifts = [shift for shift, size in runs for _ in range(size)]
    return [middle + shift for middle, shift in zip(packed, shifts, strict=True)]
