"""From a structural edit of a 200-line bot to its checked replacements, each on the result of the last."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

from verdict import Verdict

from behave_bomberman import host
from behave_studio.language.edits.apply import apply_edit, replaced
from saving import champion_in_one_file

ROUNDS, MOST_MS = 8, 40
BOT = Path("bot.yaml").resolve()
NODES = ["machine", "states", "last_stand", "do", "selector"]


def edits(number: int) -> list[dict[str, Any]]:
    """Each round's differ, since a text that was seen before is not parsed again."""
    return [
        {"edit": "insert_node", "at": [*NODES, 0], "node": {"wait": number}},
        {"edit": "wrap", "paths": [[*NODES, 0]], "kind": "sequence"},
        {"edit": "move_nodes", "paths": [[*NODES, 0]], "at": [*NODES, 3]},
        {"edit": "set", "at": ["trees", "press", "cooldown"], "value": number},
        {"edit": "set", "at": ["params", "ready_at", "default"], "value": number},
        {"edit": "add_state", "into": ["machine"]},
        {"edit": "extract_tree", "paths": [[*NODES, 2]]},
    ]


def measure() -> Iterator[Verdict]:
    texts = {BOT: champion_in_one_file()}
    lines, times = texts[BOT].count("\n"), dict[str, list[float]]()
    for number in range(ROUNDS):
        for index, edit in enumerate(edits(number)):
            began = process_time()
            changes = apply_edit(BOT, texts.get, host, edit).changes
            times.setdefault(f"{index} {edit['edit']}", []).append(1000 * (process_time() - began))
            texts[BOT] = replaced(texts[BOT], changes[BOT])
    medians = [median(each) for each in times.values()]
    measured = f"{min(medians):.0f} to {max(medians):.0f} ms"
    yield Verdict(f"An edit of a {lines}-line bot", measured, f"under {MOST_MS} ms", max(medians) < MOST_MS)
