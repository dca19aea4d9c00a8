"""Reaches a library's trees, which a loaded behaviour holds only where its root uses them."""

import json

from behave_studio.language.compile.linking import link
from behave_studio.language.diagnostics import BehaviourError, Report
from behave_studio.language.loader import load_bundle
from behave_studio.language.program import Behaviour, Node
from behave_studio.language.storage.stores import Bundle, Files
from behave_studio.match.game import WrongCallError

_USER, _LIBRARY = "user.yaml", "library.yaml"


def library_trees(library: Behaviour) -> tuple[Node, ...]:
    """A use of each tree that the file itself defines, from a bot that is made to use them all."""
    files = Files(Bundle(library.bundle), Report())
    file = files.open(library.file)
    assert file is not None
    declared = link(file, files, library.host).names.items()
    names = [name for name, found in declared if found.kind == "tree" and found.file is file]
    if not names:
        return ()
    bundle = {
        **library.bundle,
        "root": _USER,
        "files": {
            **library.bundle["files"],
            _USER: json.dumps({"extends": _LIBRARY, "tree": names}, ensure_ascii=False),
        },
        "links": {**library.bundle["links"], _USER: {_LIBRARY: library.file}},
    }
    try:
        root = load_bundle(bundle, library.host).root
    except BehaviourError as error:
        cause = error.diagnostics[0].message
        raise WrongCallError(
            f"the trees of `{library.name}` cannot be drawn together ({cause}); draw a bot that uses them"
        ) from error
    assert root is not None
    return root.children
