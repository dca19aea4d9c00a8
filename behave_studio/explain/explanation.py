"""Why, and why not: what became of any node, state or transition in one decision."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from behave_studio.explain.condition_reasons import deciding_facts, grounds, value_text
from behave_studio.explain.frame import Change, Evaluation, Frame, Visit
from behave_studio.explain.naming import called, family_of, innermost_names
from behave_studio.language.compile.machines import RESULTS
from behave_studio.language.kinds import GUARDS, MODIFIERS, kind_of
from behave_studio.language.program import Expression, Node, Part, State, Transition

Verdict = Literal[
    "running", "succeeded", "failed", "refused", "halted", "not reached", "fired", "holds", "active", "left"
]
_RAN: dict[str, Verdict] = {"running": "running", "success": "succeeded"}


class Answer(NamedTuple):
    verdict: Verdict
    because: str = ""

    def __str__(self) -> str:
        return f"{self.verdict}: {self.because}" if self.because else self.verdict


class Explanation:
    """Reads one frame and nothing else, so it holds for a moment long past, or an older version."""

    def __init__(self, frame: Frame) -> None:
        self.frame, self.visits = frame, frame.visits
        self.family = family_of(frame.behaviour)
        self.active = {outer for state in frame.states for outer in state.lineage}
        """The active states, with the nameless top of each machine."""
        self._left = {outer for change in frame.changes for state in change.left for outer in state.lineage}

    def of(self, part: Part) -> Answer:
        if isinstance(part, State):
            return self._of_state(part)
        if disabled := self.family.disabled_by(part):
            return Answer("not reached", f"{'it' if disabled is part else called(disabled)} is disabled")
        visit = self.visits.get(part)
        # A transition also gets a visit when its clock is only started or watched.
        if visit is None or (visit.outcome == "refused" and not visit.refused_by):
            return Answer("not reached", self._why_skipped(part))
        if visit.refused_by == "forced":
            return Answer(_RAN.get(visit.outcome, "failed"), visit.reason)
        if visit.refused_by:
            verdict: Verdict = "failed" if visit.refused_by == "fault" else "refused"
            return Answer(verdict, self._refusal(part, visit))
        if isinstance(part, Transition):
            return self._of_transition(part, visit)
        if visit.outcome == "halted":
            return Answer("halted", self._why_skipped(part))
        if visit.outcome == "failure":
            return Answer("failed", self._failure(part))
        return Answer(_RAN[visit.outcome], _joined(self._score(part), self._conditions(part), visit.reason))

    def further_evaluations(self, part: Part) -> Iterator[str]:
        """Each expression that it evaluated, with the values read. Skips any that `of` already gives."""
        because = self.of(part).because
        if isinstance(part, Node) and self.outcome(part) == "failure":
            part = self.failure_origin(part)
        for evaluation in self.visits[part].evaluations if part in self.visits else ():
            text, value, read = evaluation.expression.text, value_text(evaluation.value), grounds(evaluation)
            is_said = f"{text} is {value}" in because and read in because
            if evaluation.readings and text != value and not is_said:
                yield ": ".join(filter(None, (f"{text} is {value}", read)))

    def failure_origin(self, node: Node) -> Node:
        """Where a failure began. Follows the one failed child down, and stops where several failed."""
        while not self.visits[node].refused_by and len(failed := self.failed_children(node)) == 1:
            node = failed[0]
        return node

    def failed_children(self, node: Node) -> list[Node]:
        return [child for child in node.children if self.outcome(child) == "failure"]

    def outcome(self, part: Part) -> str:
        return self.visits[part].outcome if part in self.visits else ""

    def was_active(self, state: State) -> bool:
        """True if it was active at any point of this decision."""
        return state in self.active or state in self._left

    def change_by(self, transition: Transition) -> Change | None:
        return next((change for change in self.frame.changes if change.transition is transition), None)

    def _of_state(self, state: State) -> Answer:
        is_active = state in self.active
        for change in reversed(self.frame.changes):
            if state in (change.entered if is_active else change.left):
                moved = "entered just now" if is_active else "its machine stopped, or was moved"
                if way := change.transition:
                    went = (
                        f"back to {innermost_names(change.entered)}"
                        if way.returns == "back"
                        else f"to {called(way)}"
                    )
                    moved = _joined(moved if is_active else f"it went {went}", self.of(way).because)
                return Answer("active" if is_active else "left", moved)
        ways_in = [
            part
            for part in self.family.parts
            if isinstance(part, Transition) and any(map(state.contains, part.targets))
            if self.was_active(part.source) and not (is_active and self.outcome(part) != "blocked")
        ]
        answers = [self.of(way) for way in ways_in]
        if is_active and state.is_region:
            return Answer("active", "it is a region, and regions are active together")
        if is_active:
            holding = _joined(*(answer.because for answer in answers if answer.verdict == "holds"))
            return Answer("active", holding or "no transition out of it fired")
        if answers:
            is_refused = any(answer.verdict == "refused" for answer in answers)
            return Answer("refused" if is_refused else "not reached", _joined(*(a.because for a in answers)))
        if beside := self._active_beside(state):
            return Answer("not reached", f"it is in {beside.name}, and no transition leads here from there")
        return Answer("not reached", self._why_skipped(state.lineage[0]))

    def _active_beside(self, state: State) -> State | None:
        """The innermost active state of its machine, leaving out regions other than its own."""
        same_machine = (other for other in reversed(self.frame.states) if other.lineage[0] in state.lineage)
        return next((other for other in same_machine if not other.is_orthogonal_to(state)), None)

    def _of_transition(self, transition: Transition, visit: Visit) -> Answer:
        facts = self._facts(transition, transition.when)
        if visit.outcome == "fired":
            came = [each for each in transition.on if each in self.frame.events] or transition.on
            trigger = f"on {' or '.join(came)}" if came else ""
            held = f" for {transition.held_for.text}" if transition.held_for else ""
            after = f"after {transition.after.text}" if transition.after else ""
            return Answer("fired", _joined(trigger, facts + held, after) or "it has no condition")
        if transition.is_interrupt and all(map(self.was_active, transition.targets)):
            return Answer("holds", facts or visit.reason)
        return Answer("refused", visit.reason)

    def _refusal(self, part: Node | Transition, visit: Visit) -> str:
        key = visit.refused_by
        if key == "fault":
            return f"a fault: {visit.reason}"
        if isinstance(part, Transition):
            facts = self._facts(part, part.when)
            if key == "when":
                return facts
            return f"{facts}, but only for {visit.reason}" if key == "for" else f"after: {visit.reason}"
        if key in GUARDS:
            return self._facts(part, part.modifiers[key])
        if MODIFIERS[key].only_under:
            return self._score(part, key)
        if key not in part.modifiers:
            return visit.reason
        return f"{visit.reason} ({key}: {part.modifiers[key].text})"

    def _failure(self, node: Node) -> str:
        visit, origin = self.visits[node], self.failure_origin(node)
        if origin is not node:
            because = self.of(origin).because
            is_plain = kind_of(origin).has_condition or called(origin) == called(node)
            is_tree_body = kind_of(node).calls == "tree" and self.family.parents[origin] is node
            is_plain |= is_tree_body and not origin.action
            return because if is_plain else f"{called(origin)}: {because}"
        if failed := self.failed_children(node):
            return "; ".join(f"{called(child)}: {self.of(child).because}" for child in failed)
        if node.children and all(child.disabled for child in node.children):
            return "all that is in it is disabled"
        own = self._own_facts(node) if kind_of(node).has_condition else visit.reason
        if node.options.get("result") in ("invert", "failure"):
            return _joined(own, f"it has result: {node.options['result']}")
        if node.chart:
            return "it reached a final state that fails"
        return own or ("the action gave no reason" if node.action else "it always fails")

    def _why_skipped(self, part: Part) -> str:
        """Why it was not ticked: what happened at the nearest part above it that was."""
        for above in self.family.ancestors(part):
            if isinstance(above, State):
                if self.was_active(above):
                    return self._why_skipped_in_state(part, above)
                if beside := self._active_beside(above):
                    return f"it is in {beside.name}, not {above.name}"
            elif self.outcome(above) not in ("", "halted"):
                if isinstance(above, Transition):
                    return f"its transition did not fire: {self.of(above).because}"
                return self._why_skipped_in_node(part, above)
            part = above
        return "the behaviour was reloaded" if self.visits else "the bot has not decided yet"

    def _why_skipped_in_state(self, part: Part, state: State) -> str:
        if part is state.enter or part is state.exit:
            return f"it runs only as {state.name} is {'entered' if part is state.enter else 'left'}"
        if isinstance(part, Transition) and (missing := self._missing_triggers(part)):
            return missing
        if state not in self.active:
            way = next(change.transition for change in self.frame.changes if _leaves(change, state))
            return f"{state.name} was left for {called(way)}" if way else f"{state.name} was left"
        if part in self.frame.cycle:
            return "it has fired once in this decision, and again would be a loop"
        for other, visit in self.visits.items():
            is_near = isinstance(other, Transition) and _can_come_before(other, state)
            if is_near and visit.outcome in ("fired", "blocked") and self.of(other).verdict != "refused":
                return f"the way to {called(other)} comes first, and {self.of(other).verdict}"
        return f"{state.name} did not get to it in this decision"

    def _missing_triggers(self, transition: Transition) -> str:
        """Empty if it needs none, or if one came."""
        state = transition.source
        results = [each for each in transition.on if each in RESULTS]
        events = [each for each in transition.on if each not in RESULTS]
        if (state.do and self.outcome(state.do) in results) or set(events) & set(self.frame.events):
            return ""
        not_ended = f"{state.name} has not ended in {' or '.join(results)}" if results else ""
        if state.has_regions and "success" in results:
            done = {each if each.is_region else each.parent for each in self.active if each.final}
            waiting = [each.name for each in state.children if each not in done and not each.has_regions]
            not_ended += f": it waits for {', '.join(waiting)}" if waiting and state in self.active else ""
        return _joined(f"no {' or '.join(events)} event came" if events else "", not_ended)

    def _why_skipped_in_node(self, part: Part, parent: Node) -> str:
        if part is parent.cleanup and not self.visits[parent].refused_by:
            return f"it runs only as {called(parent)} finishes or is halted"
        if self.visits[parent].refused_by == "forced":
            return f"the result of {called(parent)} is forced"
        if self.visits[parent].refused_by:
            answer = self.of(parent)
            is_itself = called(parent) == called(part)
            return answer.because if is_itself else f"{called(parent)} was {answer}"
        kind = kind_of(parent)
        if kind.order == "condition":
            return self._own_facts(parent)
        tried = [child for child in parent.children if self.outcome(child) not in ("", "halted")]
        if not isinstance(part, Node) or not tried:
            return f"{called(parent)} ended"
        if kind.order == "together":
            return (
                f"its {parent.kind} ended"
                if part in self.visits
                else f"it has {'finished' if parent.arguments else 'succeeded'} already"
            )
        winner = next((child for child in tried if self.outcome(child) != "failure"), tried[-1])
        if kind.order == "scored":
            return self._outscored(part, winner, parent)
        if kind.order == "drawn":
            return f"the draw led to {called(winner)}"
        if parent.children.index(part) < parent.children.index(tried[0]):
            return f"it {'failed' if kind.chooses else 'succeeded'} earlier, and is not tried again"
        last = tried[-1]
        if self.outcome(last) == "failure":
            return f"{called(last)} comes first, and failed: {self.of(last).because}"
        state = "is running" if self.outcome(last) == "running" else "succeeded"
        return f"{called(last)} comes first, and {state}"

    def _outscored(self, loser: Node, winner: Node, utility: Node) -> str:
        own, best = (self._evaluation(utility, node.modifiers["score"]) for node in (loser, winner))
        if own is None or best is None:
            return f"{called(winner)} won"
        edge = "" if best.value > own.value else " and comes first"
        if best.value < own.value:
            edge = " plus inertia"
        return f"{self._score(loser)}, and {called(winner)} has {value_text(best.value)}{edge}"

    def _score(self, node: Node, key: str = "score") -> str:
        """A parent works out its children's scores and weights, so they are in its visit."""
        if key not in node.modifiers:
            return ""
        found = self._evaluation(self.family.parents[node], node.modifiers[key])
        if found is None:
            return f"its {key} had a fault"
        values = ", ".join(dict.fromkeys(f"{read.text} {value_text(read.value)}" for read in found.readings))
        return f"its {key} is {value_text(found.value)}{f' ({values})' if values else ''}"

    def _conditions(self, node: Node) -> str:
        guards = [self._facts(node, node.modifiers.get(key)) for key in GUARDS]
        guards += (self._facts(node, node.arguments.get(key)) for key in kind_of(node).condition_keys)
        return _joined(*guards, self._own_facts(node) if kind_of(node).has_condition else "")

    def _own_facts(self, node: Node) -> str:
        return self._facts(node, node.arguments[node.kind])

    def _facts(self, part: Part, condition: Expression | None) -> str:
        evaluation = self._evaluation(part, condition)
        return deciding_facts(evaluation, self.family.terms(part)) if evaluation else ""

    def _evaluation(self, part: Part, expression: Expression | None) -> Evaluation | None:
        return next((each for each in self.visits[part].evaluations if each.expression is expression), None)


def _can_come_before(transition: Transition, state: State) -> bool:
    """Each region picks for itself, though any interrupt of the machine goes first."""
    is_same_machine = transition.source.lineage[0] is state.lineage[0]
    return is_same_machine and (transition.is_interrupt or not transition.source.is_orthogonal_to(state))


def _leaves(change: Change, state: State) -> bool:
    return any(state in left.lineage for left in change.left)


def _joined(*clauses: str) -> str:
    return "; ".join(dict.fromkeys(filter(None, clauses)))
