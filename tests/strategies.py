"""Any valid sentence graph, for property tests."""

from hypothesis import strategies as st

from cg_neo4j.graph import Graph, Kind, Node

PIECES = (
    *(
        "Ada",
        "ada",
        "met",
        "the",
        "A",
        "Bo's",
        "U.S.",
        "don't",
        "São",
        "3,000",
        "tax",
        "東京",
        "😀",
    ),
    *(",", ".", "(", ")", "[", "]", "<b>", "\\", "#2", "co`owns", '"Jr"', "=1+1", "5%", "=>", "{"),
)
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map(" ".join)


@st.composite
def graphs(draw):
    text, nodes = "", []
    for phrase, kind in draw(
        st.lists(st.tuples(texts, st.sampled_from([*Kind, None])), min_size=1, max_size=7).filter(
            lambda parts: any(kind for _, kind in parts)
        )
    ):
        text += " " * bool(text)
        if kind:
            nodes.append(Node(phrase, kind, len(text), len(text) + len(phrase)))
        text += phrase
    pairs = [(i, j) for i, a in enumerate(nodes) for j, b in enumerate(nodes) if a.kind != b.kind]
    edges = draw(st.sets(st.sampled_from(pairs))) if pairs else ()
    return Graph(text, tuple(nodes), tuple(sorted(edges)))
