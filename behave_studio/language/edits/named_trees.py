"""Extracting a named tree from nodes, and putting one's body in place of a use."""

from behave_studio.language.compile.linking import SECTIONS
from behave_studio.language.edits import destinations, node_forms, places
from behave_studio.language.edits.files import EditedFile, refuse_alias
from behave_studio.language.edits.names import in_behaviours
from behave_studio.language.edits.names.mentions import Mention, MentionScope, declared_type
from behave_studio.language.edits.table import KeyPaths, edit
from behave_studio.language.edits.values import repoint_files
from behave_studio.language.expressions.syntax import is_name, tokens_of
from behave_studio.language.kinds import KINDS, MODIFIERS, OPTION_KEYS
from behave_studio.language.numbers import parse_number, show
from behave_studio.language.yaml.editable.building import built, collection, pair, replace_in_scalar
from behave_studio.language.yaml.editable.tree import (
    EditRefusedError,
    KeyPath,
    YamlEntry,
    YamlNode,
    YamlScalar,
    as_mapping,
    copy_entry,
    copy_of,
    fields_of,
    is_empty,
    target_of,
    value_under,
)
from behave_studio.vocabulary import TEXT


def _mentions_under(file: EditedFile, nodes: list[YamlEntry]) -> tuple[list[Mention], set[YamlNode | None]]:
    """With all that is written inside the nodes."""
    inner = [each for node in nodes for each in node.walk()]
    inside = {each.key for each in inner} | {target_of(each.value) for each in inner}
    return [m for m in in_behaviours.mentions_in_behaviour(file) if m.scalar in inside], inside


@edit("extract_tree")
def extract_tree(file: EditedFile, *, paths: KeyPaths, name: str | None = None) -> YamlEntry:
    """Moves the siblings at `paths` to a new named tree, and uses that in their place.

    With no `name` it gets a free one. The args of an enclosing tree that they read are passed on.
    """
    taken = {*file.names(*SECTIONS), *file.host.actions, *KINDS, *MODIFIERS, *OPTION_KEYS}
    name = name or places.unused_name("new_tree", taken)
    if name in taken or not is_name(name):
        why = "is already taken" if name in taken else "cannot be a name. Use letters, digits and _"
        raise EditRefusedError(f"`{name}` {why}.")
    nodes = destinations.find_nodes(file, paths)
    args = _args_read(file, nodes)
    place, kind = nodes[0], _kind_for_several(file, nodes)
    # The comment above the place stays, since it tells why the node stands there.
    above, place.above = (place.above, []) if place.key else ([], place.above)
    items = destinations.gather(file, nodes)
    place.above = above
    place.set(built({name: {key: key for key in args}} if args else name))
    places.restyle(file, place)
    if len(items) == 1:
        destinations.keep_parent_modifiers(file, items[0], place)
    tree = places.make_place(file, ["trees", name])
    body = tree
    if args:
        tree.set(
            collection(
                True, pair("args", collection(True, *args.values())), body := pair(node_forms.BODY_KEY)
            )
        )
    if len(items) == 1:
        tree.above, items[0].above = items[0].above, []
        destinations.fill(body, items)
    else:
        body.set(collection(True, pair(kind, collection(False, *items))))
    return place


def _args_read(file: EditedFile, nodes: list[YamlEntry]) -> dict[str, YamlEntry]:
    mentions, inside = _mentions_under(file, nodes)
    args, path = {}, nodes[0].path
    for mention in mentions:
        if mention.kind == "value" and mention.owner and mention.owner not in inside:
            raise EditRefusedError(f"A named tree could not see `{mention.name}`, which is known only here.")
        reads_event = mention.kind == "field" and mention.scalar.text[: mention.start].endswith("event.")
        if reads_event and not any(each.kind == "event" and each.name == mention.of for each in mentions):
            raise EditRefusedError(f"A named tree could not see `event.{mention.name}`.")
        if mention.kind == "arg" and path[:2] == ["trees", mention.of]:
            declared = fields_of(value_under(file.own("trees")[mention.of].value, "args"))[mention.name]
            if declared_type(file, declared.value) is TEXT:
                raise EditRefusedError(
                    f"This reads the text `{mention.name}`. Pass it on by hand, in the text."
                )
            args[mention.name] = pair(mention.name, copy_of(declared.value, expands_aliases=True))
    return args


def _kind_for_several(file: EditedFile, nodes: list[YamlEntry]) -> str:
    """They go on being tried as their parent tried them."""
    parent = next((each for each in nodes[0].ancestors() if places.role_of(file, each) == "node"), None)
    if len(nodes) == 1 or parent is None:
        return node_forms.LIST_KIND
    kind, name = node_forms.kind_of_written(file, parent.value), node_forms.kind_name(file, parent.value)
    if not kind or kind.order != "written" or not kind.options.keys().isdisjoint(fields_of(parent.value)):
        raise EditRefusedError(f"These would act differently outside their `{name}`. Wrap them first.")
    if nodes[-1].index - nodes[0].index != len(nodes) - 1:
        raise EditRefusedError("Choose nodes that stand next to each other.")
    return name


@edit("inline_tree")
def inline_tree(file: EditedFile, *, at: KeyPath) -> YamlEntry:
    """Puts the body of a named tree in place of its use `at` a path. The definition stays.

    Its args are filled in, and its private memory joins the file's.
    """
    use = places.find_as(file, at, "node")
    refuse_alias(use)
    name = node_forms.kind_name(file, use.value)
    source, tree = next(file.definitions("trees", name), (file, None))
    if tree is None:
        raise EditRefusedError(f"`{name}` is not a named tree.")
    copy = places.adopted(copy_entry(tree, expands_aliases=True))
    scope, written = in_behaviours.tree_scope(MentionScope(source, source), name, copy.value)
    if written is None or written.holder is None or is_empty(written):
        raise EditRefusedError(f"`{name}` has no body yet.")
    scope.found.clear()
    in_behaviours.node(scope, written)
    _check_nothing_hidden(file, use, scope.found)
    changes = _argument_changes(file, use, name, copy.value, scope.found)
    changes += _memory_changes(file, use, copy.value, scope.found)
    for node, start, old, new in sorted(changes, key=lambda change: -change[1]):
        replace_in_scalar(node, start, old, new)
    _replace_use(file, use, written)
    repoint_files(file, use, source.path)
    return use


_Change = tuple[YamlScalar, int, str, str]


def _local_names(file: EditedFile, use: YamlEntry) -> set[str]:
    hiding = set()
    for entry in use.ancestors():
        role = places.role_of(file, entry)
        if role == "named tree":
            hiding |= {
                name for key in ("args", "memory") for name in fields_of(value_under(entry.value, key))
            }
        elif role == "node" and (kind := node_forms.kind_of_written(file, entry.value)) and kind.loops:
            hiding.add(in_behaviours.item_name(entry.value))
    return hiding


def _check_nothing_hidden(file: EditedFile, use: YamlEntry, mentions: list[Mention]) -> None:
    """A name that the body reads must mean the same where it is going."""
    hiding = _local_names(file, use)
    for mention in mentions:
        if mention.kind == "value" and not mention.owner and mention.name in hiding:
            raise EditRefusedError(f"The tree reads `{mention.name}`, which means something else here.")


def _argument_changes(
    file: EditedFile, use: YamlEntry, name: str, tree: YamlNode, mentions: list[Mention]
) -> list[_Change]:
    args, call = fields_of(value_under(tree, "args")), node_forms.kind_entry(file, use.value)
    given = {key: entry.value for key, entry in fields_of(call.value if call else None).items()}
    if call and args and not given and not is_empty(call.value):
        given = {next(iter(args)): call.value}
    inner_names = {each.name for each in mentions if each.kind == "value" and each.owner not in (None, tree)}
    changes = []
    for mention in mentions:
        if mention.kind == "arg" and mention.of == name and mention.name in args:
            declared = args[mention.name].value
            passed = target_of(given.get(mention.name) or value_under(declared, "default") or declared)
            if not isinstance(passed, YamlScalar):
                raise EditRefusedError(
                    f"`{mention.name}` has no single value to fill in. Inline it in the text."
                )
            text, expected = passed.text.strip(), declared_type(file, declared)
            is_word = expected is TEXT or (expected is not None and text in expected.choices)
            if expected is not TEXT and not inner_names.isdisjoint(token.text for token in tokens_of(text)):
                raise EditRefusedError(f"`{text}` would mean something else inside the tree.")
            changes.append(_filled_in(mention, text, is_word))
    return changes


def _filled_in(mention: Mention, text: str, is_word: bool) -> _Change:
    """`is_word` if the text is taken as written, and not as an expression."""
    whole, is_single = mention.scalar.text, len(tokens_of(text)) == 1
    number = None if is_word else parse_number(text)
    if mention.braces and (is_word or number is not None):
        start, end = mention.braces
        return mention.scalar, start, whole[start:end], text if is_word else show(number)
    if (mention.braces and not all(map(is_name, text.split(".")))) or (is_word and {"{", "'"} & set(text)):
        raise EditRefusedError(f"`{text}` cannot be written where the tree reads `{mention.name}`.")
    if whole.strip() != mention.name and not mention.braces:
        text = f"'{text}'" if is_word else text if is_single else f"({text})"
    return mention.scalar, mention.start, mention.name, text


def _memory_changes(
    file: EditedFile, use: YamlEntry, tree: YamlNode, mentions: list[Mention]
) -> list[_Change]:
    changes = []
    for key, entry in fields_of(value_under(tree, "memory")).items():
        if use.path[0] == "trees":
            raise EditRefusedError("A tree with its own memory cannot be inlined inside another named tree.")
        new = places.unused_name(key, {*file.names(*SECTIONS), *file.host.senses, *_local_names(file, use)})
        places.make_place(file, ["memory", new]).set(entry.value)
        file.note(f"The tree's own `{key}` is now the memory key `{new}`.")
        changes += [(m.scalar, m.start, key, new) for m in mentions if m.owner is tree and m.name == key]
    return changes


def _replace_use(file: EditedFile, use: YamlEntry, body: YamlNode) -> None:
    """The use's modifiers go on the body, or if they would then wrap it in another order, on a sequence."""
    outer, order = node_forms.modifiers_of(file, use.value), list(MODIFIERS)
    inner = [order.index(each.name) for each in node_forms.modifiers_of(file, body)]
    if inner and any(
        order.index(each.name) >= min(inner) and not MODIFIERS[each.name].only_under for each in outer
    ):
        body = collection(True, pair(node_forms.LIST_KIND, collection(False, YamlEntry(body))))
    for modifier in outer:
        modifier.remove()
    if as_mapping(use.value):
        use.above += YamlEntry(use.value).comments()
    use.set(body)
    for modifier in outer:
        node_forms.grow(use).insert(modifier)
