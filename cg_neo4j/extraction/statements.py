"""The statements that a sentence's graph and its analysis make."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from cg_neo4j.entities.mending import analysed
from cg_neo4j.extraction import phrases, roles, view
from cg_neo4j.extraction.clauses import Clause, clauses
from cg_neo4j.extraction.confidence import Described, weighed
from cg_neo4j.extraction.cues import Stance
from cg_neo4j.extraction.drawn import drawn_clauses, is_phrasal
from cg_neo4j.extraction.edges import edges
from cg_neo4j.extraction.evidence import SentenceEvidence
from cg_neo4j.extraction.meanings import MODIFIERS, STANCE
from cg_neo4j.extraction.nominals import fragments, nominals
from cg_neo4j.extraction.qualifiers import qualified
from cg_neo4j.extraction.stance import Stances
from cg_neo4j.extraction.steering import fold_names, steer
from cg_neo4j.extraction.subjects import Argument
from cg_neo4j.extraction.tidying import tidy
from cg_neo4j.extraction.tree import Tree
from cg_neo4j.extraction.verbs import is_singular, spoken
from cg_neo4j.graph import WordGraph
from cg_neo4j.graph.readings import Role, Statement
from cg_neo4j.reader import Analysis

#: Two lists make a statement for each two members. Past so many, the subject stays one phrase.
_MOST_COMBINATIONS = 64


def derive(
    graph: WordGraph, analysis: Analysis | None = None, *, fast: bool = False
) -> tuple[Statement, ...]:
    """A graph's statements, in the order of their verbs.

    `analysis` is its sentence's, from `mending.analysed`. Without it the sentence is read now, by
    the small reader if `fast`.
    """
    analysis = analysis or analysed([graph.text], fast=fast)[0]
    return weighed(described(graph, analysis), analysis)


def described(graph: WordGraph, analysis: Analysis) -> list[Described]:
    """The statements, each with the clues from which its confidence follows."""
    if not any(graph.kinds):
        return []
    tree = Tree(graph, analysis)
    tidy(tree)
    unsteered = tree.copy()
    found = list(drawn_clauses(tree)) if is_phrasal(tree) else []
    if found:
        fold_names(tree, {clause.chain[0] for clause in found})
    else:
        found += clauses(tree, steer(tree))
    found += (each for each in nominals(tree) if not tree.is_relation(each.chain[0]))
    if not found and not any(tree.is_verb(at) and tree.is_relation(at) for at in range(tree.size)):
        found += fragments(tree)
    if not found:
        return []
    found.sort(key=lambda clause: clause.chain[0])
    stances = Stances(unsteered)
    made: dict[object, tuple[Clause, Statement, list[roles.Filled]]] = {}
    for clause in found:
        stance = stances.of(clause)
        # How a thing may be done is part of that statement, and no statement of its own.
        if clause.rule == "adjunct" and stance.modality and clause.chain[0] > clause.subject:
            continue
        for statement, filled in _statements(tree, clause, stance):
            key = statement.subject, statement.predicate, statement.object, statement.is_fact
            made.setdefault(key, (clause, statement, filled))
    numbers: dict[int, int] = {}
    for number, (clause, _, _) in enumerate(made.values()):
        if not clause.predicate:
            numbers.setdefault(clause.chain[0], number)
    evidence = SentenceEvidence(tree)
    return [_described(tree, evidence, *each, numbers) for each in made.values()]


def _described(
    tree: Tree,
    evidence: SentenceEvidence,
    clause: Clause,
    statement: Statement,
    filled: list[roles.Filled],
    numbers: dict[int, int],
) -> Described:
    own = evidence.of_statement(clause, filled, statement)
    found = edges(tree, clause, filled) if statement.sides[1] else []
    pairs = tuple(qualified(tree, clause, filled, edge) for edge in found)
    of_pairs = [
        evidence.of_edge(own, clause, filled, edge, pair) if statement.is_fact else None
        for edge, pair in zip(found, pairs, strict=True)
    ]
    return Described(replace(statement, roles=_nested(filled, numbers), pairs=pairs), own, of_pairs)


def _nested(filled: list[roles.Filled], numbers: dict[int, int]) -> tuple[Role, ...]:
    """Each role that is a clause points to that clause's first statement."""
    return tuple(
        replace(role, statement=numbers.get(at)) if arc in roles.CLAUSES else role
        for role, (at, arc, _), _ in filled
    )


def _statements(
    tree: Tree, clause: Clause, stance: Stance
) -> Iterator[tuple[Statement, list[roles.Filled]]]:
    """A clause's statement, or one for each member where a side is a list."""
    end = roles.end_of(tree, clause)
    if clause.drawn:
        yield _statement(tree, clause, stance, end if clause.drawn.object[1] else None, set())
        return
    subjects = phrases.members(tree, clause.subject)
    if clause.rule in ("relative", "participle") or (clause.predicate and clause.rule != "example"):
        subjects = [at for at in subjects if at <= max(clause.subject, clause.chain[0])]
        subjects = subjects if clause.rule in ("relative", "participle", "title") else subjects[:1]
        # "Acme and Lumo, which is in Cork" is about Lumo alone.
        if clause.rule == "relative" and is_singular(tree, clause.chain[0]):
            subjects = subjects[-1:]
    ends: list[Argument | None] = [end]
    if end and end.arc != "ccomp" and end.marker not in ("between", "among"):
        listed = phrases.members(tree, end.at, named=bool(clause.predicate))
        listed = listed[:1] if clause.rule == "example" else listed
        if clause.predicate and end.at < clause.subject:
            # In "the chair, Ada Bell, and the treasurer", Ada Bell is not the treasurer.
            listed = [at for at in listed if at < clause.subject]
        ends = [end._replace(at=at, marker=roles.marker_of(tree, at, end)) for at in listed]
    if len(subjects) * len(ends) > _MOST_COMBINATIONS:
        subjects = subjects[:1]
    is_paired = "respectively" in tree.said[clause.chain[0] :] and len(subjects) == len(ends)
    sides = [subjects, [each.at for each in ends if each]]
    is_choice = any(
        tree.said[cc] == "or" for side in sides for at in side[1:] for cc in tree.under(at, "cc")
    )
    if is_choice and not stance.negated and clause.rule != "example":
        stance = stance.within(Stance(modality="possible"))
    for subject, own in zip(subjects, ends, strict=True) if is_paired else product(subjects, ends):
        is_denied = roles.is_denied(tree, subject, clause.subject)
        is_denied |= bool(own and end and roles.is_denied(tree, own.at, end.at))
        others = {each.at for each in ends if each and each != own}
        arguments = tuple(own if each == end and own else each for each in clause.arguments)
        is_same = (subject, arguments) == (clause.subject, clause.arguments)
        one = clause if is_same else replace(clause, subject=subject, arguments=arguments)
        made = _statement(tree, one, stance.within(Stance(is_denied)), own, others)
        if made[0].object or _stands_alone(tree, one, made[0]):
            yield made
        for role, argument, _ in made[1]:
            if role.marker in STANCE.exceptions and own and not stance.negated:
                excepted = own._replace(at=argument.at)
                one = replace(one, rule="exception", arguments=(excepted,))
                denial, filled = _statement(tree, one, stance.within(Stance(True)), excepted, set())
                yield replace(denial, predicate=made[0].predicate, object=role.phrase), filled


def _stands_alone(tree: Tree, clause: Clause, statement: Statement) -> bool:
    """Whether a verb is whole with no object, as in "Prices fell" but not "it led to"."""
    head, verb = clause.chain[0], clause.chain[-1]
    if not tree.tags[verb].startswith("VB") or clause.rule in (
        "participle",
        "adjunct",
        "infinitive",
    ):
        return False
    is_open = statement.predicate.split()[-1].lower() in MODIFIERS.joining
    if tree.lemmas[verb] in ("be", "do", "have") or (
        is_open and not tree.under(verb, "compound:prt")
    ):
        return False
    is_main = tree.arcs[head] in ("root", "ccomp") or statement.modality == "conditional"
    return is_main or (
        not clause.passive
        and tree.classes[clause.subject] != "PRON"
        and not tree.arcs[head].startswith("acl")
    )


def _statement(
    tree: Tree, clause: Clause, stance: Stance, end: Argument | None, others: set[int]
) -> tuple[Statement, list[roles.Filled]]:
    filled = roles.filled(tree, clause, end)
    if clause.drawn:
        subject, span, complement = clause.drawn
    else:
        subject = tree.span(filled[0].role.start, filled[0].role.end)
        span = (0, 0) if clause.predicate else view.predicate(tree, clause, end)
        complement = view.complement(tree, clause, end, span[1], others)
    has_end = end is not None
    sides = [each.role.term for each in filled[: 1 + has_end]]
    named = [*phrases.terms_in(tree, subject), *phrases.terms_in(tree, complement)]
    named += [each.role.term for each in filled if each.role.term]
    spent = {term.at for term in sides if term}
    mentions = {term.at: term for term in named if term.at not in spent}
    condition = None
    if stance.condition is not None:
        condition = tree.phrase(phrases.clause_extent(tree, stance.condition))
    statement = Statement(
        tree.phrase(subject),
        clause.predicate or tree.phrase(span),
        tree.phrase(complement),
        stance.negated,
        stance.modality is not None,
        0.0,
        f"{clause.verb} {end.marker if end and end.arc != 'ccomp' else ''}".strip(),
        tuple(each.role for each in filled),
        (0, 1 if has_end else None),
        (),
        tuple(mentions[at] for at in sorted(mentions)),
        clause.event,
        tree.words[spoken(tree, clause.chain[-1])].start,
        stance.modality,
        None if stance.source is None else phrases.role(tree, "source", stance.source),
        condition,
        clause.rule,
    )
    return statement, filled
