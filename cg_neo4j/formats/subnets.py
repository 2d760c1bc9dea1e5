"""Query subnets as records, and in the typed notation: `capital of Peru => Peru/u > capital/r`.

After the query and ` => ` comes the tree. A keyword is its label, a slash and its form. `>` leads
to what hangs from it: one branch, or several as `{ a ; b }`. `label#2` is the label's second
occurrence in the query, and `{}` alone is a query with no keywords.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from cg_neo4j.errors import InputError
from cg_neo4j.formats.records import Record, field
from cg_neo4j.graph.subnet import Form, Keyword, Span, Subnet
from cg_neo4j.text.queries import MAX_CHARACTERS, MAX_TOKENS, check_example

ARROW = " => "

_MAX_TREE = 5 * MAX_CHARACTERS
_FORMS = {name: form for form in Form for name in (form.value, form.value[0])}
_PIECE = re.compile(r"[>{};]|(?:\\[^\w\s]|[^>{};])+")
_SPACE, _LETTER = re.compile(r"\s+"), re.compile(r"\w")
_ORDINAL = re.compile(r"((?:\\[^\w\s]|\\(?![^\w\s])|[^\\])+?)#([0-9]{1,4})", re.DOTALL)
_ESCAPE = "Put a backslash before any of > { } ; that belongs to a label."


def to_subnet(record: Any) -> Subnet:
    """The subnet of a record, with its nodes in the record's order."""
    text = field(record, "text", str)
    if record.get("error"):
        raise InputError("the record is a refused query, not an example", remedy="Remove it.")
    check_example(text)
    nodes = tuple(
        Keyword(
            str(field(node, "label", str, int, float)),
            _form(field(node, "form", str)),
            field(node, "start", int),
            field(node, "end", int),
            field(node, "parent", int, type(None)),
        )
        for node in field(record, "nodes", list)
    )
    return Subnet(text, nodes)


def of_subnet(subnet: Subnet) -> Record:
    nodes = [
        {"label": n.label, "form": n.form.value, "start": n.start, "end": n.end, "parent": n.parent}
        for n in subnet.nodes
    ]
    return {"text": subnet.text, "nodes": nodes}


def _form(name: str) -> Form:
    if form := _FORMS.get(name.strip().lower()):
        return form
    remedy = "Write unit, class, relation or system, or its first letter."
    raise InputError(f"{name.strip()[:40]!r} is not a form", remedy=remedy)


class _Typed(NamedTuple):
    """A keyword as it was typed, not yet found in the query."""

    label: str
    ordinal: int | None
    form: Form
    parent: int | None
    place: str


def loads(line: str) -> Subnet:
    """Read one example, with its nodes in the order of the query."""
    query, arrow, tree = line.rpartition(ARROW.strip())
    text = re.sub(r"^\\(?=[^\w\s])", "", query.strip())
    if not text:
        remedy = "Write the query, then =>, then its tree."
        raise InputError("the line has no query" if arrow else "the line has no =>", remedy=remedy)
    check_example(text)
    if "".join(tree.split()) == "{}":
        return Subnet(text)
    if len(tree) > _MAX_TREE:
        raise InputError(f"the tree has {len(tree):,} characters, over the limit of {_MAX_TREE:,}")
    typed = list(_scan(tree, len(query) + len(arrow)))
    spans = _placed(typed, text)
    nodes = (
        Keyword(text[slice(*spans[at])], keyword.form, *spans[at], keyword.parent)
        for at, keyword in enumerate(typed)
    )
    return Subnet(text, tuple(nodes)).ordered()


def _scan(tree: str, offset: int) -> Iterator[_Typed]:
    """The keywords of a tree, each after its parent."""
    groups: list[tuple[int | None, str]] = []
    parent, count, last = None, 0, ""
    follows = {"keyword": ("", ">", "{", ";"), ">": ("keyword",), "{": (">",)}
    for match in _PIECE.finditer(tree):
        piece = match.group().strip()
        if not piece:
            continue
        place = f"column {offset + match.end() - len(match.group().lstrip()) + 1}"
        kind = piece if piece in (">", "{", "}", ";") else "keyword"
        if last not in follows.get(kind, ("keyword", "}", ";") if groups else ()):
            remedy = f"A tree has one root, and siblings go in > {{ a ; b }}. {_ESCAPE}"
            raise InputError(f"{piece[:40]!r} cannot stand here", place=place, remedy=remedy)
        if kind == "keyword":
            if count == MAX_TOKENS:
                raise InputError("the tree has more keywords than a query can hold", place=place)
            yield _keyword(piece, parent, place)
            parent, count = count, count + 1
        elif kind == "{":
            groups.append((parent, place))
        elif kind == ";":
            parent = groups[-1][0]
        elif kind == "}":
            groups.pop()
        last = kind
    if groups:
        raise InputError("the { is not closed", place=groups[-1][1], remedy=_ESCAPE)
    if last in ("", ">"):
        remedy = "Add one, or write {} alone for a query with no keywords."
        raise InputError(f"a keyword is missing after the last {last or '=>'}", remedy=remedy)


def _keyword(piece: str, parent: int | None, place: str) -> _Typed:
    name, _, form = piece.rpartition("/")
    name, ordinal = name.strip(), None
    if not name:
        remedy = f"Write each keyword as label/form, as in Peru/unit. {_ESCAPE}"
        raise InputError(f"{piece[:40]!r} lacks a label or a form", place=place, remedy=remedy)
    if numbered := _ORDINAL.fullmatch(name):
        name, ordinal = numbered[1].strip(), int(numbered[2])
    try:
        return _Typed(re.sub(r"\\([^\w\s])", r"\1", name), ordinal, _form(form), parent, place)
    except InputError as error:
        raise error.at(place) from None


def _occurrences(label: str, text: str) -> list[Span]:
    """Where a label stands as whole words, whatever its case, spacing and apostrophes."""
    # A pattern for each label would take longer to compile than a file of them takes to learn.
    plain, (first, *rest) = _plain(text), _plain(label).split()
    found, start = [], -1
    while (start := plain.find(first, start + 1)) >= 0:
        end = start + len(first)
        for word in rest:
            gap = _SPACE.match(plain, end)
            if not (gap and plain.startswith(word, gap.end())):
                break
            end = gap.end() + len(word)
        else:
            runs_back = label[0].isalnum() and start and _LETTER.match(text, start - 1)
            if not runs_back and not (label[-1].isalnum() and _LETTER.match(text, end)):
                found.append((start, end))
    return found


def _plain(text: str) -> str:
    """Without case or curly apostrophes, and with each character in its place."""
    if text.isascii():
        return text.lower()
    capitals = (each.upper() if len(each.upper()) == 1 else each for each in text)
    return "".join(each.lower()[0] for each in capitals).replace("’", "'")


def _placed(typed: list[_Typed], text: str) -> dict[int, Span]:
    """Each keyword's span. One with no number takes the first that is free, in its own case if any.

    Long labels choose first, so that "York" is not taken out of "New York".
    """
    spans: dict[int, Span] = {}
    order = sorted(enumerate(typed), key=lambda k: (k[1].ordinal is None, -len(k[1].label)))
    for at, (label, ordinal, _, _, place) in order:
        found = _occurrences(label, text)
        if not found:
            hint = " Put > or ; between keywords." if re.search(r"/\w+[\s,]", label) else ""
            remedy = f"A keyword is whole words of the query, spelled as they are there.{hint}"
            raise InputError(f"{label[:80]!r} is not in the query", place=place, remedy=remedy)
        if ordinal is not None:
            if not 1 <= ordinal <= len(found):
                message = f"the query has {label!r} {len(found)} time(s), so there is no #{ordinal}"
                raise InputError(message, place=place)
            found = [found[ordinal - 1]]
        free = [(a, b) for a, b in found if all(b <= c or d <= a for c, d in spans.values())]
        if not free:
            raise InputError(f"{label!r} overlaps another keyword", place=place)
        spans[at] = min(free, key=lambda span: text[slice(*span)] != label)
    return spans


def dumps(subnet: Subnet) -> str:
    """Write an example on one line, with its forms shortened.

    The notation cannot name part of a word, so a subnet with such a keyword is refused.
    """
    query = re.sub(r"^[#{\[(\\]", r"\\\g<0>", _one_line(subnet.text).strip())
    return query + ARROW + dumps_tree(subnet)


def dumps_tree(subnet: Subnet) -> str:
    """The part of `dumps` after the arrow."""

    def branch(position: int) -> str:
        node = subnet.nodes[position]
        name = f"{_name(node, subnet.text)}/{node.form.value[0]}"
        below = [branch(child) for child in subnet.children(position)]
        if len(below) > 1:
            return f"{name} > {{ {' ; '.join(below)} }}"
        return " > ".join([name, *below])

    return "{}" if subnet.root is None else branch(subnet.root)


def _name(node: Keyword, text: str) -> str:
    label = node.label.strip()
    found = _occurrences(label, text)
    start = node.start + node.label.index(label)
    if (span := (start, start + len(label))) not in found:
        message = f"the keyword {label!r} is part of a word, which the notation cannot name"
        raise InputError(message, remedy="Use JSON Lines for this query.")
    name = re.sub(r"[>{};\\]|#(?=[0-9]+$)", r"\\\g<0>", _one_line(label))
    return name if len(found) == 1 else f"{name}#{found.index(span) + 1}"


def _one_line(text: str) -> str:
    return re.sub(r"\s", " ", text)
