"""One look for every format, made for a white page. Each colour goes with a shape or a word."""

from typing import NamedTuple

from behave_studio.diagram.model import ArrowRole, Role, Tone

PAGE = "#ffffff"


class Paint(NamedTuple):
    fill: str
    edge: str


BOXES: dict[Role, Paint] = {
    "panel": Paint("#f8f9fc", "#dde1ea"),
    "state": Paint("#ffffff", "#4a67b8"),
    "group": Paint("#edf1fc", "#4a67b8"),
    "region": Paint("#e6f5f7", "#2b8a99"),
    "final": Paint("#ffffff", "#1d2333"),
    "start": Paint("#1d2333", "#1d2333"),
    "any": Paint("#ffeee6", "#c8501e"),
    "memory": Paint("#eceef4", "#7a839b"),
    "flow": Paint("#e3ebff", "#6f8ad6"),
    "action": Paint("#e4f6ee", "#4aa585"),
    "condition": Paint("#fff5d9", "#cfa030"),
    "link": Paint("#f2eafe", "#9670d6"),
    "disabled": Paint("#f8f9fc", "#c3c8d6"),
}
TEXT: dict[Tone, str] = {
    "title": "#1d2333",
    "flow": "#274a9f",
    "action": "#12634a",
    "condition": "#7d5600",
    "link": "#6233b0",
    "note": "#5b647c",
    "disabled": "#8d95a9",
}
ARROWS: dict[ArrowRole, str] = {
    "transition": "#3d465e",
    "interrupt": "#c8501e",
    "disabled": "#c3c8d6",
    "branch": "#98a1b8",
}
