"""`load`: from a file to a checked Behaviour."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from behave_studio import registry
from behave_studio.host import Host
from behave_studio.language.compile.identity import identify
from behave_studio.language.compile.linking import link
from behave_studio.language.compile.lint import lint_tree, lint_unused
from behave_studio.language.compile.modifiers import compile_token
from behave_studio.language.compile.namespace import Namespace
from behave_studio.language.compile.node_parts import Site
from behave_studio.language.compile.nodes import NodeCompiler
from behave_studio.language.compile.teams import check_shared_keys
from behave_studio.language.diagnostics import BehaviourError, Report
from behave_studio.language.expressions.checker import Reach
from behave_studio.language.expressions.typed import Budget, LimitError
from behave_studio.language.program import Behaviour, Expression, Node
from behave_studio.language.source import Source, Span
from behave_studio.language.storage.reading import reading_unsaved
from behave_studio.language.storage.stores import Bundle, Disk, File, Files, Store
from behave_studio.language.yaml.values import Scalar
from behave_studio.vocabulary import Type

NO_FILE = "<text>"
"""The `file` of a behaviour that `loads` made."""


def load(path: str | os.PathLike[str], host: Host | None = None) -> Behaviour:
    """Read and check a behaviour, with all it extends and uses. Raises BehaviourError with every mistake.

    With no `host`, the file's own `host:` names an installed one.
    """
    # Symlinks stay in the name, so that the file is still the same one after a link is repointed.
    named, real = os.path.abspath(path), os.path.realpath(path)  # noqa: PTH100
    return load_from(Disk(), named if os.path.realpath(named) == real else real, host)


def loads(text: str, host: Host | None = None) -> Behaviour:
    """As `load`, from text. The files that it names are relative to the current folder."""
    if not isinstance(text, str):
        raise TypeError(f"`loads` takes YAML text, not {type(text).__name__}: for a file, use `load`")
    data = text.encode(errors="surrogatepass")
    with reading_unsaved(lambda path: data if str(path) == NO_FILE else None):
        return load_from(Disk(), NO_FILE, host)


def load_bundle(bundle: Mapping[str, Any], host: Host) -> Behaviour:
    """Load `Behaviour.bundle` again, in any process, without touching the disk."""
    return load_from(Bundle(bundle), bundle["root"], host)


def load_from(store: Store, path: str, host: Host | None) -> Behaviour:
    files = Files(store, Report())
    behaviour = None
    try:
        file = files.open(path)
        if file and (host := host or _host_of(file, files)):
            behaviour = _Load(files, host).behaviour(file)
    except LimitError as error:
        files.report.error(error.span, "limit", error.message)
    except RecursionError:
        message = "trees, terms and maps are nested too deeply together"
        files.report.error(Span(Source(path, "")), "limit", message)
    if behaviour is None:
        raise BehaviourError(files.report.diagnostics(), files.opened)
    return behaviour


def load_expression(behaviour: Behaviour, text: str, expected: Type | None = None) -> Expression:
    """Compile an expression from outside the file, such as a breakpoint's, against a behaviour's names."""
    files = Files(Bundle(behaviour.bundle), Report())
    file = files.open(behaviour.file)
    assert file is not None
    names = _Load(files, behaviour.host).compiler(file).names
    scalar = Scalar(Span(Source("expression", text), length=len(text)), text)
    try:
        expression = names.expression(scalar, expected, Reach(no_random_in="this expression"))
    except LimitError as error:
        files.report.error(error.span, "limit", error.message)
    _check_states(names, behaviour.state_names())
    if files.report.error_count:
        raise BehaviourError(found for found in files.report.diagnostics() if found.severity == "error")
    return expression


def _host_of(file: File, files: Files) -> Host | None:
    named = file.model.host or next(reversed(link(file, files, None).hosts), None)
    if named is None:
        if not files.report.error_count:
            help = f"add `host:` with one of {', '.join(registry.host_names())}, or pass a host"
            message = "the file does not say which game it is for"
            files.report.error(Span(file.source), "missing-host", message, help)
        return None
    try:
        return registry.installed_host(named.text)
    except registry.UnknownHostError as error:
        help = "for a host of your own, pass `--host module:attribute`"
        files.report.unknown(named.span, "unknown-host", str(error), named.text, registry.host_names(), help)
        return None


def _check_states(names: Namespace, known: set[str]) -> None:
    for name, span in names.expected_states:
        if name not in known:
            names.unknown(span, "unknown-state", f"there is no state called `{name}`", name, sorted(known))
    names.expected_states.clear()


class _Load:
    def __init__(self, files: Files, host: Host) -> None:
        self.files, self.host, self.report, self.budget = files, host, files.report, Budget()
        self.compilers: dict[File, NodeCompiler] = {}
        self.running: list[File] = []

    def compiler(self, file: File) -> NodeCompiler:
        if file not in self.compilers:
            linked = link(file, self.files, self.host)
            for named in linked.hosts:
                if named.text != self.host.name:
                    message = (
                        f"this file is for the host `{named.text}`, but is loaded for `{self.host.name}`"
                    )
                    self.report.unknown(named.span, "wrong-host", message, named.text, [self.host.name])
                    linked.is_complete = False
            names = Namespace(linked, self.host, self.report, self.budget)
            self.compilers[file] = NodeCompiler(names, self.behaviour_node)
        return self.compilers[file]

    def behaviour(self, file: File) -> Behaviour | None:
        compiler = self.compiler(file)
        names = compiler.names
        self.running.append(file)
        root = compiler.root()
        used = set(names.used), set(names.used_events), set(names.used_tokens)
        for each in list(self.compilers.values()):
            _check_states(each.names, each.state_names)
        for each in list(self.compilers.values()):
            self.check_the_rest(each)
        check_shared_keys((each.names.definitions for each in self.compilers.values()), self.report)
        if self.report.error_count:
            return None
        if root:
            identify(root)
            lint_tree(root, self.report)
            lint_unused(names, *used)
        path = file.source.path
        target = os.path.realpath(path) if isinstance(self.files.store, Disk) else path
        spaces = [each.names for each in self.compilers.values()]
        named = frozenset(name for each in spaces for name in each.used_events)
        return Behaviour(
            name=file.model.name.text if file.model.name else Path(target).stem,
            description=names.linked.description,
            file=path,
            host=self.host,
            definitions=names.definitions,
            events={k: v for each in reversed(self.compilers.values()) for k, v in each.names.events.items()},
            named_events=named.difference(*(each.linked.events for each in spaces)),
            root=root,
            warnings=self.report.diagnostics(),
            files=tuple(target if opened == path else opened for opened in self.files.opened),
            bundle=self.files.bundle(path),
        )

    def check_the_rest(self, compiler: NodeCompiler) -> None:
        """Definitions that the root does not reach can have mistakes too."""
        compiler.expands_trees = False
        names = compiler.names
        for name, found in names.linked.names.items():
            if found.kind == "tree" and name not in compiler.checked_trees:
                compiler.node(found.key, Site(Reach()))
            elif found.kind in ("term", "map", "query") and name not in names.terms:
                names.value(name, found.key.span)
        for name in names.linked.tokens:
            compile_token(name, names)

    def behaviour_node(self, reference: Scalar, depth: int) -> Node | None:
        file = self.files.follow(reference, self.host)
        if file is None:
            return None
        if file in self.running:
            self.report.error(reference.span, "file-cycle", f"`{reference.text}` would run inside itself")
            return None
        compiler = self.compiler(file)
        self.running.append(file)
        root = compiler.root(depth + 1)
        self.running.pop()
        if root is None:
            if compiler.names.linked.is_complete:
                message = f"`{reference.text}` is a library: it has no `tree` or `machine` to run"
                self.report.error(reference.span, "no-root", message, "bring its definitions in with `use`")
            return None
        return Node("behaviour", reference.span, children=(root,), definitions=compiler.names.definitions)
