"""Says what killed a player."""

from behave_bomberman.rules.phases.deaths import blasts_hurting
from behave_bomberman.rules.pieces import Blast, RoundEvent
from behave_bomberman.rules.round import Round
from behave_bomberman.rules.units import TICKS_PER_SECOND
from behave_studio.plugin import Death

_MOVED = {"kicked": "kicked bomb", "threw": "thrown bomb"}


def explain_death(round: Round, died: RoundEvent) -> Death:
    """Call it straight after the step. It blames the same flames as the count of kills does."""
    victim, tile = died.seat, round.board.tile(died.cell)
    assert victim is not None
    blasts = blasts_hurting(round, round.players[victim])
    if not blasts:
        return Death(victim, "closing wall", words="crushed by a closing wall", tile=tile)
    blast = min(blasts, key=lambda each: (each.owner != victim, each.owner is None))
    cause, what, killer = _blame(round, blast, victim)
    if blast.bomb and blast.began_at < blast.bomb.explodes_at:
        cause, what = "chain reaction", f"{what}, set off early by another"
    how = "killed by" if blast.began_at == round.tick else "walked into the flames of"
    return Death(victim, cause, words=f"{how} {what}", killer=killer, tile=tile)


def _blame(round: Round, blast: Blast, victim: int) -> tuple[str, str, int | None]:
    """The cause, the bomb in words, and the killer: another who moved the bomb last, or else its owner."""
    is_own = blast.owner == victim
    cause, bomb = ("own bomb", "its own bomb") if is_own else ("enemy bomb", "a bomb")
    if blast.owner is not None and round.players[blast.owner].is_ally_of(round.players[victim]):
        cause = "ally's bomb"
    handling = round.handled.get(blast.bomb.id) if blast.bomb else None
    if handling is None:  # it was there when a described position began
        if blast.owner is None:
            return "stray bomb", bomb, None
        return cause, bomb if is_own else f"a bomb of {round.players[blast.owner].name}", blast.owner
    verb, seat, tick = handling
    deed = f"{'it' if seat == victim else round.players[seat].name} {verb} at {tick / TICKS_PER_SECOND:.1f} s"
    if seat != victim:
        cause = _MOVED.get(verb, cause)
    killer = blast.owner if seat == victim else seat
    return cause, f"{bomb}, which {deed}" if is_own else f"{bomb} that {deed}", killer
