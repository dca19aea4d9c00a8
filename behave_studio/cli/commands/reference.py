"""`behave-studio reference`."""

from typing import Annotated

import typer

from behave_studio.cli.options import HostOption
from behave_studio.cli.terminal import say
from behave_studio.match.game import WrongCallError
from behave_studio.registry import working_hosts


def reference(
    word: Annotated[str | None, typer.Argument(metavar="WORD", help="Print this word alone.")] = None,
    host: HostOption = None,
) -> None:
    """Print a host's senses, actions, events and layers, as Markdown."""
    from behave_studio.cli.lineup import named_host
    from behave_studio.language.diagnostics import did_you_mean
    from behave_studio.language.reference import entries, vocabulary_page

    chosen = named_host(host)
    known = entries(chosen)
    if word is not None and word not in known:
        owners = (f"`--host {other.name}` has it" for other in working_hosts() if word in entries(other))
        help = next(owners, None) or did_you_mean(word, known)
        raise WrongCallError(f"the host `{chosen.name}` has no word `{word}`. {help}".strip())
    for line in (vocabulary_page(chosen) if word is None else "\n\n".join(known[word])).splitlines():
        say(line)
