"""The statements that a sentence's graph makes."""

from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.graph.readings import Statement, Term
from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.terms import head_key, is_pronoun, term_key, verb_key


def derive(graph: WordGraph, confidence: float) -> tuple[Statement, ...]:
    """One statement for each verb that the graph gives a subject, in the order of the text."""
    grouped = graph.graph()
    nodes = grouped.nodes

    def term(at: int) -> Term | None:
        label = nodes[at].label
        if is_pronoun(label):
            return None
        return Term(term_key(label), head_key(label), label, *nodes[at].span)

    said = set(graph.text.lower().split())
    negated, hedged = bool(said & {"not", "no", "never"}), bool(said & words.MODALS)
    return tuple(
        Statement(
            nodes[a].label,
            node.label,
            nodes[b].label,
            negated,
            hedged,
            confidence,
            verb_key(node.label),
            term(a),
            term(b),
        )
        for at, node in enumerate(nodes)
        if node.kind is Kind.RELATION and node.label not in words.PREPOSITIONS
        for a in grouped.sources(at)
        for b in grouped.targets(at)
    )
