"""The statements that a sentence's graph makes."""

from collections.abc import Iterator

from cg_neo4j.graph import WordGraph
from cg_neo4j.graph.readings import Statement
from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.clauses import Clause, Form, clauses_of, has_agent
from cg_neo4j.knowledge.drawn import drawn_clauses
from cg_neo4j.knowledge.objects import find_objects
from cg_neo4j.knowledge.phrases import Terms, items
from cg_neo4j.knowledge.sentence import NOTHING, Sentence
from cg_neo4j.knowledge.stance import Stance, Stances
from cg_neo4j.knowledge.subjects import find_subjects
from cg_neo4j.knowledge.terms import verb_key


def derive(graph: WordGraph, confidence: float) -> tuple[Statement, ...]:
    """A graph's statements, in the order of their verbs.

    A confidence of 1 marks a taught graph, whose phrases and edges are followed to the letter.
    """
    sentence = Sentence(graph, taught=confidence >= 1)
    clauses = drawn_clauses(sentence) if sentence.taught else None
    if not clauses:
        clauses = clauses_of(sentence)
        find_subjects(sentence, clauses)
        find_objects(sentence, clauses)
    stances, terms = Stances(sentence, clauses), Terms(sentence)
    found = {
        (statement.subject, statement.predicate, statement.object, statement.is_fact): statement
        for clause in clauses
        if _says_something(sentence, clause)
        for statement in _statements(sentence, clause, stances.of(clause), terms, confidence)
    }
    return tuple(found.values())


def _says_something(sentence: Sentence, clause: Clause) -> bool:
    """Not so "it | is", "they | want" or an aside such as "Prices, she said, will rise"."""
    if clause.subject == NOTHING or clause.object[0] <= clause.start < clause.object[1]:
        return False
    if clause.object != NOTHING or sentence.taught:
        return True
    if sentence.roles[clause.predicate[1] - 1] in "XPT" or clause.lemma in words.REPORTING:
        return False
    is_complete = sentence.roles[sentence.after(clause.predicate[1])] in ",;CS"
    return clause.is_main and is_complete and "N" in sentence.roles[slice(*clause.subject)]


def _verb(sentence: Sentence, clause: Clause) -> str:
    """The predicate's key, with the voice and the preposition that its own words may not show."""
    start, end = clause.predicate
    if clause.object[0] == end and sentence.roles[end] in "PT":
        end += 1
    predicate = " ".join(sentence.words[start:end])
    if clause.form is Form.PARTICIPLE:
        return verb_key(f"is {predicate}")
    if sentence.roles[clause.start] == "V" and sentence.words[end - 1] == "by":
        return verb_key(predicate if has_agent(sentence, clause) else f"has {predicate}")
    return verb_key(predicate)


def _statements(
    sentence: Sentence, clause: Clause, stance: Stance, terms: Terms, confidence: float
) -> Iterator[Statement]:
    predicate = sentence.phrase(clause.predicate)
    verb = _verb(sentence, clause)
    subjects, either_subject = items(sentence, clause.subject)
    objects, either_object = items(sentence, clause.object)
    hedged = stance.hedged or (not stance.negated and (either_subject or either_object))
    for subject in subjects if clause.object != NOTHING else [clause.subject]:
        subject_term, in_subject = terms.of(subject)
        if (
            clause.relative
            and not subject_term
            and sentence.roles[subject[0]] != "O"
            and not sentence.taught
        ):
            # "those | want to buy | a flat" says nothing without the clause around it.
            continue
        for target in objects:
            object_term, in_object = terms.of(target)
            if clause.reported and object_term:
                object_term, in_object = None, [object_term, *in_object]
            mentions = {term.key: term for term in (*in_subject, *in_object)}
            for term in (subject_term, object_term):
                if term:
                    mentions.pop(term.key, None)
            yield Statement(
                sentence.phrase(subject),
                predicate,
                sentence.phrase(target),
                stance.negated,
                hedged,
                confidence,
                verb,
                subject_term,
                object_term,
                tuple(mentions.values()),
            )
