"""Writes a Mermaid flowchart. A state diagram could not hold trees, nor every name."""

import re
from collections.abc import Iterator

from behave_studio.diagram import colours
from behave_studio.diagram.model import ArrowRole, Box, Diagram, Line, Role, TooLargeError

# Mermaid's own defaults: past either, it shows an error instead of the diagram.
_MOST_CHARACTERS = 50_000
_MOST_ARROWS = 500

_PANELS_ABREAST = 3
_HEADER = """\
---
config:
  flowchart: {wrappingWidth: 600, nodeSpacing: 20, rankSpacing: 30}
---
flowchart TB"""
_SHAPES: dict[Role, str] = {
    "state": '("{}")',
    "region": '("{}")',
    "final": '("{}")',
    "start": '(("{}"))',
    "any": '(["{}"])',
    "memory": '(["{}"])',
    "flow": '["{}"]',
    "action": '("{}")',
    "condition": '{{{{"{}"}}}}',
    "link": '[["{}"]]',
    "disabled": '("{}")',
}
_ARROWS: dict[ArrowRole, str] = {
    "transition": "-->",
    "interrupt": "-.->",
    "disabled": "-.-x",
    "branch": "---",
}
# All but what is known to mean nothing to Mermaid, Markdown or HTML. `direction LR` is obeyed even in quotes.
_SPECIAL = re.compile(r"(?<=direction) |(?<![^\W_])_|_(?![^\W_])|\.(?!\d)|(?<=\d)\)|[^\w .,()'?/»•…]")
# Mermaid 11 reads these even when escaped: as a new line, maths, an icon and its own entities.
_INSIDE_A_CODE = re.compile(r"(?<=\\)(?=n)|(?<=\$)(?=\$)|(?<=:)(?=fa-)|(?<=ﬂ)(?=°)|(?<=¶)(?=ß)")


def mermaid(diagram: Diagram) -> str:
    frames = [panel.frame for panel in diagram.panels]
    if sum(len(panel.arrows) + 1 for panel in diagram.panels) > _MOST_ARROWS:
        raise TooLargeError(f"Mermaid, which draws at most {_MOST_ARROWS} arrows")
    lines = [_HEADER, f'  heading["{_label(diagram.heading)}"]', "  style heading fill:none,stroke:none"]
    for panel in diagram.panels:
        lines += _box(panel.frame, 1)
        for arrow in panel.arrows:
            label = f'|"{_label(arrow.lines)}"|' if arrow.lines else ""
            lines.append(f"  {arrow.start.id} {_ARROWS[arrow.role]}{label} {arrow.end.id}")
    # Unseen links keep the panels in order, in rows under the first.
    lines.append(f"  heading ~~~ {frames[0].id}")
    for index, frame in enumerate(frames[1:], 1):
        lines.append(f"  {frames[max(0, index - _PANELS_ABREAST)].id} ~~~ {frame.id}")
    lines += _styles([box for frame in frames for box in frame.walk()])
    text = "\n".join(lines) + "\n"
    if len(text) > _MOST_CHARACTERS:
        raise TooLargeError(f"Mermaid, which reads at most {_MOST_CHARACTERS:,} characters")
    return text


def _box(box: Box, depth: int) -> Iterator[str]:
    margin = "  " * depth
    if box.children:
        yield f'{margin}subgraph {box.id}["{_label(box.lines, " ")}"]'
        yield f"{margin}  direction LR"
        for child in box.children:
            yield from _box(child, depth + 1)
        yield f"{margin}end"
    else:
        yield margin + box.id + _SHAPES[box.role].format(_label(box.lines))


def _label(lines: list[Line], between: str = "<br>") -> str:
    return between.join(map(_line, lines)) or " "  # an empty label is a syntax error


def _line(line: Line) -> str:
    text = _SPECIAL.sub(lambda found: f"#{ord(found[0])};", _INSIDE_A_CODE.sub("\N{WORD JOINER}", line.text))
    if text and line.tone == "title":
        text = f"<b>{text}</b>"
    elif text and line.tone == "note":
        text = f"<i>{text}</i>"
    # Mermaid centres its lines, so dots stand for the indent.
    return f"{'· ' * (line.indent - 1)}<i>{line.mark}</i> {text}" if line.mark else text


def _styles(boxes: list[Box]) -> Iterator[str]:
    for role, paint in colours.BOXES.items():
        if ids := [box.id for box in boxes if box.role == role]:
            more = {"final": ",stroke-width:4px", "region": ",stroke-dasharray:6 4"}.get(role, "")
            style = f"fill:{paint.fill},stroke:{paint.edge},color:{colours.TEXT['title']}"
            yield f"  classDef {role}Box {style}{more}"
            yield f"  class {','.join(ids)} {role}Box"
