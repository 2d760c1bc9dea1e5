"""Small sets of examples, and a strategy for any valid subnet."""

from itertools import product

from hypothesis import strategies as st

from cg_neo4j.formats.subnets import loads
from cg_neo4j.graph.subnet import Form, Keyword, Subnet

PLACES = ["Chile", "Kenya", "Norway", "Nepal", "Sri Lanka", "Costa Rica"]
RELATIONS = ["capital", "currency", "anthem", "president"]
CLASSES = ["hotels", "beaches", "museums"]


def facts():
    """Questions about a place, whose root is the place."""
    return [
        loads(f"What is the {relation} of {place}? => {place}/u > {relation}/r")
        for place, relation in product(PLACES, RELATIONS)
    ]


def requests():
    return [
        loads(f"Find pictures of {things} in {place}. => {place}/u > {things}/c > pictures/r")
        for place, things in product(PLACES, CLASSES)
    ]


def inverted():
    """Questions like `facts`, by another convention: the root is what is asked."""
    return [
        loads(f"What is the {relation} of {place}? => {relation}/r > {place}/u")
        for place, relation in product(["Fiji", "Malta", "Togo"], ["flag", "motto", "climate"])
    ]


@st.composite
def subnets(draw):
    """Trees over words that repeat, differ only in case, and hold the notation's own marks."""
    awkward = [
        "a",
        "A",
        "ab",
        "C#",
        "#1",
        "x#2",
        "AC/DC",
        "{",
        "}",
        ";",
        ">",
        "=>",
        "\\",
        "é",
        "(b",
    ]
    words = draw(st.lists(st.sampled_from(awkward), min_size=1, max_size=8))
    text, spans, at = " ".join(words), [], 0
    for word in words:
        role = draw(st.sampled_from(["start", "start", "join", "skip"]))
        if role == "join" and spans and spans[-1][1] == at - 1:
            spans[-1] = spans[-1][0], at + len(word)
        elif role != "skip":
            spans.append((at, at + len(word)))
        at += len(word) + 1
    nodes = [
        Keyword(
            text[start:end],
            draw(st.sampled_from(Form)),
            start,
            end,
            draw(st.integers(0, position - 1)) if position else None,
        )
        for position, (start, end) in enumerate(draw(st.permutations(spans)))
    ]
    return Subnet(text, tuple(nodes))
