"""The `behave-studio` command. Each module imports what is slow inside its function, to start quickly."""

import atexit
import gc
import logging
import os

import typer

from behave_studio.cli.commands import (
    arena,
    check,
    compare,
    explain,
    graph,
    lsp,
    new,
    play,
    reference,
    replay,
    schema,
    studio,
    test,
    tune,
)
from behave_studio.cli.signals import ignore_second_interrupt
from behave_studio.cli.terminal import guarded_output, with_exit_codes
from behave_studio.installation import can_draw, full_package
from behave_studio.interpreter import collect_seldom

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    play.play,
    studio.studio,
    replay.replay,
    explain.explain,
    new.new,
    check.check,
    test.test,
    arena.arena,
    compare.compare,
    tune.tune,
    graph.graph,
    reference.reference,
    schema.schema,
    lsp.lsp,
):
    app.command()(with_exit_codes(command))


@app.callback(invoke_without_command=True)
def overview(context: typer.Context) -> None:
    """Game bots as YAML state machines and behaviour trees, with hot reload and a live debugger.

    With no command, it opens the game's menus.
    """
    if context.invoked_subcommand is not None:
        return
    if can_draw():
        _open_menus(context)
    else:
        print(f"The menus need {full_package()}.", context.get_help(), sep="\n\n")


def _open_menus(context: typer.Context) -> None:
    from behave_studio.cli.lineup import named_host
    from behave_studio.match.hosts import game_of
    from behave_studio.overlay.window.display import has_display

    if has_display():
        game_of(named_host(None)).open_menus()
    else:
        print("There is no display, so the menus cannot open.", end="\n\n")
        print(context.get_help())


def main() -> None:
    ignore_second_interrupt()
    collect_seldom()
    atexit.register(gc.freeze)  # saves walking all that was imported, when its memory is about to go anyway
    # Commands report each fault once, in full. The log would repeat it for every agent of every round.
    logging.getLogger("behave_studio").addHandler(logging.NullHandler())
    # pygame would greet standard output when it is imported.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    with guarded_output():
        app(prog_name="behave-studio")
