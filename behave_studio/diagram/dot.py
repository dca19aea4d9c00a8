"""Writes Graphviz DOT."""

import html
from collections.abc import Iterator

from behave_studio.diagram import colours
from behave_studio.diagram.model import Arrow, ArrowRole, Box, Diagram, Line, Role

_HEADER = """\
digraph behaviour {
  graph [rankdir=LR, compound=true, fontname=Helvetica, fontsize=13, labeljust=l, nodesep=0.2, ranksep=0.35]
  node [shape=box, style="filled,rounded", fontname=Helvetica, fontsize=12, height=0.3, margin="0.12,0.06"]
  edge [fontname=Helvetica, fontsize=11, arrowsize=0.8]"""
_SHAPES: dict[Role, str] = {
    "start": ", shape=point, width=0.14, height=0.14",
    "final": ", peripheries=2",
    "any": ', style="filled,rounded,dashed"',
    "region": ', style="filled,rounded,dashed"',
    "flow": ", style=filled",
    "link": ", style=filled, peripheries=2",
}
_ARROWS: dict[ArrowRole, str] = {
    "transition": "",
    "interrupt": ", style=dashed",
    "disabled": ", style=dotted",
    "branch": ", dir=none",
}


def dot(diagram: Diagram) -> str:
    lines = [_HEADER]
    # Graphviz stacks clusters from the bottom up.
    for panel in reversed(diagram.panels):
        lines += _box(panel.frame, 1)
        lines += map(_arrow, panel.arrows)
    return "\n".join([*lines, f"  label={_label(diagram.heading)}", "  labelloc=t", "}", ""])


def _box(box: Box, depth: int) -> Iterator[str]:
    margin, paint = "  " * depth, colours.BOXES[box.role]
    look = f'label={_label(box.lines)}, fillcolor="{paint.fill}", color="{paint.edge}"'
    if box.children:
        yield f"{margin}subgraph cluster_{box.id} {{"
        style = "filled,rounded,dashed" if box.role == "region" else "filled,rounded"
        yield f'{margin}  graph [{look}, style="{style}", margin=12]'
        for child in box.children:
            yield from _box(child, depth + 1)
        yield f"{margin}}}"
    else:
        yield f"{margin}{box.id} [{look}{_SHAPES.get(box.role, '')}]"


def _arrow(arrow: Arrow) -> str:
    """An arrow to a cluster is one to its first node, cut off at the cluster's edge."""
    look = f'label={_label(arrow.lines)}, color="{colours.ARROWS[arrow.role]}"{_ARROWS[arrow.role]}'
    ids = []
    for key, box in (("ltail", arrow.start), ("lhead", arrow.end)):
        ids.append(next(inner.id for inner in box.walk() if not inner.children))
        look += f", {key}=cluster_{box.id}" if box.children else ""
    return f"  {' -> '.join(ids)} [{look}]"


def _label(lines: list[Line]) -> str:
    if not lines:
        return '""'
    rows = "".join(f'<tr><td align="left">{_line(line)}</td></tr>' for line in lines)
    return f'<<table border="0" cellspacing="0" cellpadding="1">{rows}</table>>'


def _line(line: Line) -> str:
    # Graphviz expands `\N` even in HTML labels, and refuses a tag with nothing in it, or only `]`.
    text = html.escape(line.text).replace("\\", "\\\\").replace("]", "&#93;") or " "
    text = f"<b>{text}</b>" if line.tone == "title" else text
    lead = "&nbsp;" * 4 * line.indent + (f"{line.mark}&nbsp;&nbsp;" if line.mark else "")
    lead = lead and f'<font color="{colours.TEXT["note"]}">{lead}</font>'
    return f'{lead}<font color="{colours.TEXT[line.tone]}">{text}</font>'
