"""The meadow's exact numbers, which a position rounds or leaves out."""

from collections import deque

import numpy as np

from behave_ants.hidden import HiddenMeadow, Motion
from behave_ants.level import Position
from behave_ants.meadow.describing import rounded_pace, rounded_place, scent_map
from behave_ants.meadow.state import Meadow
from behave_ants.things import Food


def hide(meadow: Meadow) -> HiddenMeadow:
    walkers, scent = meadow.walkers, meadow.scent
    *words, index = meadow.random.getstate()[1]
    return HiddenMeadow(
        motions={
            id: Motion(
                position=walkers.position_of(id),
                velocity=walkers.velocity_of(id),
                heading=walkers.heading_of(id),
                wanted=walkers.wanted[id].tolist(),
            )
            for id in meadow.creatures
        },
        foods={
            food.id: food.position for pile in (meadow.leaves, meadow.bodies) for food in pile.all.values()
        },
        scent=tuple(
            (row, column, scent.amounts.item(row, column), scent.smelt.item(row, column))
            for row, column in np.argwhere(scent.amounts + scent.smelt).tolist()
        ),
        next_alarm_at={id: at for id, at in enumerate(meadow.next_alarm_at.tolist()) if at > meadow.tick},
        creatures_made=len(walkers.positions),
        foods_made=meadow.foods_made,
        usual_leaves=meadow.usual_leaves,
        usual_spiders=meadow.usual_spiders,
        spiders_due=tuple(meadow.spiders_due),
        random_words=tuple(words),
        random_index=index,
    )


def make_exact(meadow: Meadow, position: Position, hidden: HiddenMeadow) -> None:
    """An exact value counts only while it rounds to the one that is written, so an edit always wins."""
    _move_creatures(meadow, position, hidden)
    written = {food.id: food.at for food in (*position.leaves, *position.bodies)}
    for pile in (meadow.leaves, meadow.bodies):
        for food in list(pile.all.values()):
            if (at := hidden.foods.get(food.id)) and rounded_place(at) == written.get(food.id):
                pile.remove(food)
                pile.put(Food(food.id, food.kind, at, food.pieces))
    amounts, smelt = np.zeros_like(meadow.scent.amounts), np.zeros_like(meadow.scent.smelt)
    for row, column, amount, strength in hidden.scent:
        if row < amounts.shape[0] and column < amounts.shape[1]:
            amounts[row, column], smelt[row, column] = amount, strength
    if scent_map(smelt).split() == position.scent_map.split() and not position.scent:
        meadow.scent.amounts, meadow.scent.smelt = amounts, smelt
    for id in meadow.ant_ids.tolist():
        meadow.next_alarm_at[id] = hidden.next_alarm_at.get(id, 0)
    meadow.skip_ids_below(hidden.creatures_made)
    meadow.foods_made = max(meadow.foods_made, hidden.foods_made)
    meadow.usual_leaves, meadow.usual_spiders = hidden.usual_leaves, hidden.usual_spiders
    meadow.spiders_due = deque(hidden.spiders_due)
    meadow.random.setstate((meadow.random.VERSION, (*hidden.random_words, hidden.random_index), None))


def _move_creatures(meadow: Meadow, position: Position, hidden: HiddenMeadow) -> None:
    walkers = meadow.walkers
    for placed in (*position.ants, *position.spiders):
        if placed.id is None or (motion := hidden.motions.get(placed.id)) is None:
            continue
        # The meadow may have been made smaller since.
        is_free = rounded_place(meadow.terrain.nearest_free(motion.position)) == placed.at
        if is_free and rounded_place(motion.position) == placed.at:
            walkers.positions[placed.id] = motion.position
        faces_as_written = any(placed.velocity) or rounded_pace(motion.heading) == placed.facing
        if rounded_pace(motion.velocity) == placed.velocity and faces_as_written:
            walkers.velocities[placed.id], walkers.headings[placed.id] = motion.velocity, motion.heading
            walkers.wanted[placed.id] = motion.wanted
    for spider in meadow.spiders.all.values():
        meadow.spiders.put(spider)
