"""`behave-studio graph`."""

import os
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from behave_studio.cli.options import HostOption
from behave_studio.cli.output_files import write_output
from behave_studio.cli.terminal import say
from behave_studio.installation import require_drawing
from behave_studio.match.game import WrongCallError

if TYPE_CHECKING:
    from behave_studio.diagram.model import Diagram
    from behave_studio.language.program import Behaviour


class Format(StrEnum):
    MERMAID = "mermaid"
    DOT = "dot"
    PNG = "png"


_SUFFIXES = {".mmd": Format.MERMAID, ".dot": Format.DOT, ".gv": Format.DOT, ".png": Format.PNG}


def graph(
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="A bundled bot's name, or a bot or library file.")
    ],
    format: Annotated[
        Format | None, typer.Option("--format", help="By default, that of the file's suffix, or mermaid.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Write a .mmd, .dot, .gv or .png file.")
    ] = None,
    depth: Annotated[
        int | None,
        typer.Option(
            "--depth",
            metavar="N",
            min=0,
            help="0 shows only states, 1 adds the root's trees, 2 the named trees that those use, and so on.",
        ),
    ] = None,
    host: HostOption = None,
) -> None:
    """Draw a behaviour as Mermaid, Graphviz DOT or a PNG."""
    from behave_studio.diagram.from_behaviour import diagram_of

    chosen = _format_for(out, format)
    behaviour = _behaviour(bot, host)
    if out and os.path.realpath(out) in behaviour.files:
        raise WrongCallError(f"`{out}` is part of the behaviour; choose another file for the diagram")
    data = _export(diagram_of(behaviour, depth), chosen)
    if out:
        write_output(out, data, tuple(_SUFFIXES))
        if out.is_file():  # a pipe may be standard output itself
            say(f"Wrote {out}")
    else:
        # As bytes, since both languages are UTF-8 whatever the terminal is.
        sys.stdout.buffer.write(data)


def _format_for(out: Path | None, asked: Format | None) -> Format:
    if out is None:
        if asked is Format.PNG:
            raise WrongCallError("a PNG needs a file: add `--out FILE.png`")
        return asked or Format.MERMAID
    if os.path.isdir(out):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
        raise WrongCallError(f"`{out}` is a folder; `--out` takes a file")
    by_suffix = _SUFFIXES.get(out.suffix.lower())
    if asked and by_suffix and asked is not by_suffix:
        raise WrongCallError(f"`--format {asked}` does not go with a `{out.suffix}` file")
    if chosen := asked or by_suffix:
        return chosen
    raise WrongCallError(
        f"`{out}` does not end in one of {', '.join(_SUFFIXES)}; change that, or add `--format`"
    )


def _behaviour(bot: str, host: str | None) -> "Behaviour":
    from behave_studio.cli.hints import adding_hints
    from behave_studio.cli.lineup import Lineup, load_by_own_host, named_host
    from behave_studio.language.loader import load
    from behave_studio.match.seats import take_seats

    lineup = Lineup([bot], host, None, None)
    with adding_hints(lineup):
        # A file may be a library, which could not take a seat.
        if Path(bot).suffix and os.path.isfile(bot):  # noqa: PTH113 - as above
            return load(bot, named_host(host)) if host else load_by_own_host(Path(bot))
        (seat,) = take_seats([bot], lineup.find_host())
    if seat.behaviour is None:
        raise WrongCallError(f"`{bot}` is a seat for a person, and has no behaviour to draw")
    return seat.behaviour


def _export(diagram: "Diagram", format: Format) -> bytes:
    from behave_studio.diagram.dot import dot
    from behave_studio.diagram.mermaid import mermaid

    if format is Format.PNG:
        require_drawing("a PNG")
        from behave_studio.diagram.png import png

        return png(diagram)
    return (dot if format is Format.DOT else mermaid)(diagram).encode()
