"""Who plays in the window's soak, and what is edited in their files."""

from typing import NamedTuple

from soak_saves import Edit


class Cast(NamedTuple):
    host: str
    bots: tuple[str, ...]
    edits: tuple[Edit, ...]
    teams: tuple[int, ...] | None = None


_SURVIVAL = Edit(
    "lib/survival.yaml", "bomb_and_run: [lay, run]", "bomb_and_run: [lay, log: laid {save}, run]"
)

CASTS = {
    "personalities": Cast(
        "bomberman",
        ("champion", "raider", "classic", "cautious"),
        (
            Edit("champion.yaml", "nerve: 6", "nerve: {n}"),
            Edit("champion.yaml", "hunt", "hunt_{save}"),
            Edit("champion.yaml", "press, collect", "collect, press"),
            Edit("raider.yaml", "weight: greed", "weight: greed + {save} / 1000"),
            Edit("raider.yaml", "loot", "loot_{save}"),
            Edit("raider.yaml", "escapes", "escapes_{save}"),
            Edit("classic.yaml", "wait: 300ms", "wait: {n}00ms"),
            Edit("classic.yaml", "exploring", "exploring_{save}"),
            Edit("cautious.yaml", "caution: 10", "caution: {n}"),
            Edit("lib/foraging.yaml", "radius: 12", "radius: 1{n}"),
            _SURVIVAL,
        ),
    ),
    "teams": Cast(
        "bomberman",
        ("buddy", "tactician", "buddy", "grudge", "boss", "ambusher"),
        (
            Edit("buddy.yaml", "team_bombed_at", "team_bombed_{save}"),
            Edit("buddy.yaml", "defend", "defend_{save}"),
            Edit("tactician.yaml", "best_move", "best_move_{save}"),
            Edit("grudge.yaml", "feelings", "feelings_{save}"),
            Edit("grudge.yaml", "avenging", "avenging_{save}"),
            Edit("boss.yaml", "cooldown: 5s", "cooldown: {n}s"),
            Edit("ambusher.yaml", "hideout", "hideout_{save}"),
            _SURVIVAL,
        ),
        teams=(1, 1, 2, 2, 3, 3),
    ),
    "ants": Cast(
        "ants",
        ("ant", "spider", "colony"),
        (
            Edit("ant.yaml", "radius: 3", "radius: {n}"),
            Edit("ant.yaml", "explore", "explore_{save}"),
            Edit("ant.yaml", "prize", "prize_{save}"),
            Edit("spider.yaml", "prowl", "prowl_{save}"),
            Edit("spider.yaml", "timeout: 3s", "timeout: {n}s"),
        ),
    ),
}
