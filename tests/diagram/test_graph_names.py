import html
import random
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from behave_studio.diagram.dot import dot
from behave_studio.diagram.labels import lines
from behave_studio.diagram.mermaid import mermaid
from behave_studio.diagram.model import Arrow, Box, Diagram, Panel
from behave_studio.diagram.png import png

AWKWARD = [
    *"\"'\\&#;|[]{}`*_\n\0\x1b\u202e\u0301é日😀 ",
    *["\\N", "\\n", "<b>", "&lt;", "#35;", "%%", "-->", "$$", "fa:fa-car", "1. ", "ﬂ°°35¶ß"],
    *["end", "state", "click", "direction TB", "x" * 400],
]
dice = random.Random(0)
PIECES = [*AWKWARD, *map(chr, range(32, 127, 3))]
NAMES = [*AWKWARD, *("".join(dice.choices(PIECES, k=dice.randrange(6))) for _ in range(150))]


def named(*names):
    """Each name is that of a panel, a state and an arrow, and the first is the heading too."""
    panels = []
    for number, name in enumerate(names):
        state = Box(f"s{number}", "state", lines(name, "title"))
        frame = Box(f"p{number}", "panel", lines(name, "title")[:1], [state])
        panels.append(Panel(frame, [Arrow(state, state, "transition", lines(name, "condition"))]))
    return Diagram(lines(names[0], "note"), panels)


def texts(diagram):
    parts = [part for panel in diagram.panels for part in (*panel.frame.walk(), *panel.arrows)]
    found = [line.text for each in (diagram.heading, *(part.lines for part in parts)) for line in each]
    return sorted(filter(None, found))


def test_no_name_can_leave_its_quotes_in_mermaid_or_mean_anything_there():
    for name in NAMES:
        assert_safe_in_mermaid(name)


def assert_safe_in_mermaid(name):
    quoted, text = re.compile('"([^"]+)"'), mermaid(named(name))
    assert quoted.sub("", text) == quoted.sub("", mermaid(named("plain")))
    shown = []
    for label in quoted.findall(text):
        for line in re.sub("</?[bi]>", "", label).split("<br>"):
            assert not re.search(r"[<>&#;%`*|\\\[\]{}]|direction\s|\b_|_\b", re.sub(r"#\d+;", "x", line))
            shown.append(re.sub(r"#(\d+);", lambda code: chr(int(code[1])), line))
            assert not re.search(r"\\n|\$\$|:fa-|ﬂ°|¶ß", shown[-1])
    assert sorted(line.replace("\u2060", "") for line in shown if line.strip()) == texts(named(name))


def test_no_name_can_leave_its_label_in_dot():
    for name in NAMES:
        assert_safe_in_dot(name)


def assert_safe_in_dot(name):
    table, text = re.compile("<<table.*?</table>>"), dot(named(name))
    assert table.sub("", text) == table.sub("", dot(named("plain")))
    cells = [cell for label in table.findall(text) for cell in ElementTree.fromstring(label[1:-1]).iter("td")]
    shown = [re.sub(r"\\(.)", r"\1", "".join(cell.itertext())) for cell in cells]
    assert sorted(filter(str.strip, shown)) == texts(named(name))


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_shows_awkward_names_as_written():
    diagram = named(*NAMES[:80])
    done = subprocess.run(["dot", "-Tsvg"], input=dot(diagram).encode(), capture_output=True, check=True)
    shown = [html.unescape(text) for text in re.findall("<text[^>]*>([^<]*)</text>", done.stdout.decode())]
    assert sorted(filter(str.strip, shown)) == texts(diagram)


def test_awkward_names_can_be_painted():
    assert png(named("\u0301", " ", "".join(AWKWARD[:-1]))).startswith(b"\x89PNG")


def test_a_name_is_kept_but_for_white_space_control_characters_and_great_length():
    assert [line.text for line in lines(' <a>\n"b"\x1b', "title")] == ['<a> "b"\ufffd']
    assert "".join(line.text for line in lines("x" * 9000, "title")) == "x" * 299 + "…"
