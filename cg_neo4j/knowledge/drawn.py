"""The clauses of a graph that was taught phrase by phrase, as a table of triples teaches it.

Each relation of such a graph is a whole predicate, and the concepts at its edges are whole sides.
"""

from itertools import groupby

from cg_neo4j.graph import Kind
from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.clauses import Clause, Form
from cg_neo4j.knowledge.phrases import with_quotes
from cg_neo4j.knowledge.sentence import NOTHING, Sentence, Span
from cg_neo4j.text.inflection import infinitive
from cg_neo4j.text.tokens import ARTICLES


def drawn_clauses(sentence: Sentence) -> list[Clause]:
    """A clause for each relation, subject and object; none if the graph is drawn more finely."""
    relations = _relations(sentence)
    verbal = [any(role in "VXW" for role in sentence.roles[a:b]) for a, b in relations]
    if len(set(verbal)) != 1 or not all(_is_whole(sentence, span) for span in relations):
        return []
    triples = {
        (_widened(sentence, relations, number, subject, target), subject, target): None
        for number, relation in enumerate(relations)
        for subject in _sides(sentence, sentence.sources[relation[0]], relation)
        for target in _sides(sentence, sentence.targets[relation[0]], relation) or [NOTHING]
    }
    clauses = [_clause(sentence, *triple) for triple in triples]
    opened = {clause.subject[0]: clause for clause in clauses}
    for clause in reversed(clauses):
        inner = opened.get(clause.object[0]) if clause.object != NOTHING else None
        start, end = clause.object
        if inner and (
            inner.start < end or (inner.start == end and clause.lemma in words.REPORTING)
        ):
            last = max(end, inner.end, inner.object[1])
            clause.object = (start, last)
            clause.reported = clause.lemma in words.REPORTING
    return clauses


def _relations(sentence: Sentence) -> list[Span]:
    def edges(at: int) -> tuple[list[int], list[int]] | None:
        is_relation = sentence.kinds[at] is Kind.RELATION
        return (sorted(sentence.sources[at]), sorted(sentence.targets[at])) if is_relation else None

    kept = (at for at, token in enumerate(sentence.tokens) if token.is_word or sentence.kinds[at])
    runs = (list(run) for key, run in groupby(kept, key=edges) if key)
    return [(run[0], run[-1] + 1) for run in runs]


def _is_whole(sentence: Sentence, relation: Span) -> bool:
    """Not so "(and left)", nor a relation beside a concept that is just "to" or an adverb."""
    start, end = relation
    roles, kinds = sentence.roles, sentence.kinds
    if not sentence.sources[start] or roles[start] in "CSRH":
        return False
    if kinds[start - 1] is Kind.CONCEPT and roles[start - 1] in "THR":
        return False
    if roles[start - 1] == "A" and sentence.sources[start] == [start - 1]:
        return False
    return not (kinds[end] is Kind.CONCEPT and roles[end] in "TAU" and roles[end + 1] in "VX")


def _widened(
    sentence: Sentence, relations: list[Span], number: int, subject: Span, target: Span
) -> Span:
    """A relation with those next to it that join the same sides, as "(was) (built by)" may."""

    def continues(left: int, right: int, other: int) -> bool:
        if left < 0 or right == len(relations) or relations[left][1] != relations[right][0]:
            return False
        at = relations[other][0]
        return any(subject[0] <= source < subject[1] for source in sentence.sources[at]) and any(
            target[0] <= end < target[1] for end in sentence.targets[at]
        )

    first = last = number
    while continues(first - 1, first, first - 1):
        first -= 1
    while continues(last, last + 1, last + 1):
        last += 1
    return relations[first][0], relations[last][1]


def _sides(sentence: Sentence, positions: list[int], relation: Span) -> list[Span]:
    """The phrases that some concept words form. A comma or a left-out word parts two of them."""
    spans: list[Span] = []
    for at in sorted(positions):
        gap = range(spans[-1][1], at) if spans else None
        if gap is not None and relation[0] not in gap and all(_binds(sentence, x) for x in gap):
            spans[-1] = (spans[-1][0], at + 1)
        else:
            has_article = sentence.words[at - 1] in ARTICLES and not sentence.kinds[at - 1]
            spans.append((at - has_article, at + 1))
    return [with_quotes(sentence, span) for span in spans]


def _binds(sentence: Sentence, at: int) -> bool:
    if sentence.kinds[at]:
        return sentence.kinds[at] is Kind.RELATION
    return not sentence.tokens[at].is_word and sentence.roles[at] not in ",;"


def _clause(sentence: Sentence, relation: Span, subject: Span, target: Span) -> Clause:
    start, end = relation
    verb = max((at for at in range(start, end) if sentence.roles[at] in "VX"), default=start)
    is_dependent = "T" in (sentence.roles[start], sentence.roles[start - 1]) and verb >= start
    form = Form.DEPENDENT if is_dependent and sentence.roles[verb] in "VX" else Form.FINITE
    lemma = infinitive(sentence.words[verb])
    return Clause(start, verb + 1, verb, lemma, form, relation, subject, target)
