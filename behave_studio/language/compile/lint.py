"""Warns of what can never run or is never used."""

import math
from itertools import compress

from behave_studio.language.compile.lint_machines import lint_machine, lint_transitions
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.diagnostics import Report
from behave_studio.language.kinds import MODIFIERS, kind_of
from behave_studio.language.program import Node, State, walk

_INVERSE = {"success": "failure", "failure": "success"}


def lint_tree(root: Node, report: Report) -> None:
    results: dict[Node, frozenset[str]] = {}
    for part in reversed(list(walk(root))):
        if isinstance(part, Node):
            own_results = _own_results(part, results, report)
            results[part] = frozenset() if part.disabled else _with_modifiers(part, own_results)
            if part.chart:
                lint_machine(part.chart, report)
        elif isinstance(part, State):
            lint_transitions(part, results[part.do] if part.do else frozenset(), report)


def lint_unused(names: Namespace, used: set[str], used_events: set[str], used_tokens: set[str]) -> None:
    """Only in the file being loaded: a parent or library may well offer more than one bot needs."""
    linked = names.linked
    used = used | set(names.host.seat_params)  # the game reads these
    for table, in_use in ((linked.names, used), (linked.events, used_events), (linked.tokens, used_tokens)):
        for name, found in table.items():
            if found.file is linked.file and name not in in_use:
                names.report.warn(found.key.span, "unused", f"the {found.kind} `{name}` is never used")


def _own_results(node: Node, results: dict[Node, frozenset[str]], report: Report) -> frozenset[str]:
    kind = kind_of(node)
    if kind.has_body:
        return results[node.children[0]]
    if kind.is_test and (constant := node.arguments[node.kind].constant) is not None:
        return frozenset(["success" if constant else "failure"])
    if kind.order != "written" or kind.goes_on_after is None:
        return frozenset(compress(("success", "failure"), (kind.can_succeed, kind.can_fail)))
    needed, ends = kind.goes_on_after, frozenset[str]()
    children = [child for child in node.children if not child.disabled]
    for child, following in zip(children, (*children[1:], None), strict=False):
        ends |= results[child] - {needed}
        if needed not in results[child]:
            if following:
                never = "succeeds" if needed == "success" else "fails"
                message = f"`{following.label}` can never run: `{child.label}` before it never {never}"
                report.warn(following.span, "never-runs", message)
            return ends
    return ends | {needed}


def _with_modifiers(node: Node, results: frozenset[str]) -> frozenset[str]:
    for key, modifier in reversed(list(MODIFIERS.items())) if node.modifiers or node.options else ():
        if key == "result" and (rewritten := node.options.get(key)):
            results = frozenset(_INVERSE[each] if rewritten == "invert" else rewritten for each in results)
        elif key == "repeat" and key in node.modifiers:
            is_endless = node.modifiers[key].constant == math.inf
            results = results - {"success"} if is_endless else results | {"success"}
        elif key == "attempts" and key in node.modifiers and node.modifiers[key].constant == math.inf:
            results -= {"failure"}
        elif modifier.can_fail and (key in node.modifiers or key in node.options):
            results |= {"failure"}
    return results
