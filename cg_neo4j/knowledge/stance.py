"""Whether a clause is negated or hedged.

This is read from the words around a clause and never from their kinds or edges, so no way of
drawing "not" or "may", or of leaving them out, can turn a denial or a guess into a fact.
"""

from collections.abc import Iterator
from typing import NamedTuple

from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.clauses import Clause, Form
from cg_neo4j.knowledge.cues import Cues
from cg_neo4j.knowledge.sentence import NOTHING, Sentence, Span
from cg_neo4j.text.inflection import infinitive, is_noun


class Stance(NamedTuple):
    negated: bool
    hedged: bool


_PLAIN = Stance(negated=False, hedged=False)


def stances(sentence: Sentence, clauses: list[Clause]) -> dict[Clause, Stance]:
    """The stance of each clause that has a subject."""
    stated = [clause for clause in clauses if clause.subject != NOTHING]
    cues = Cues(sentence, {clause.subject[0] for clause in stated})
    found: dict[Clause, Stance] = {}
    for clause in stated:
        near = set(_near(sentence, clause, cues)) if cues.negators or cues.hedges else set()
        shared = _shared(sentence, clause, found)
        found[clause] = Stance(
            shared.negated or not near.isdisjoint(cues.negators),
            shared.hedged
            or not near.isdisjoint(cues.hedges)
            or _is_supposed(sentence, clause, cues),
        )
    # What lies in the object of a denial, a guess or an opinion is not itself a fact.
    covered = [False] * sentence.size
    for clause, stance in found.items():
        if stance != _PLAIN or (clause.reported and clause.lemma in words.SUPPOSING):
            start, end = clause.object
            covered[start:end] = [True] * (end - start)
    return {
        clause: stance._replace(hedged=True) if covered[clause.start] else stance
        for clause, stance in found.items()
    }


def _is_supposed(sentence: Sentence, clause: Clause, cues: Cues) -> bool:
    """Whether a clause is part of a question, a condition or a doubt."""
    if clause.form is Form.DEPENDENT:
        return True
    # That somebody said "if ..." or asked a question is itself a fact.
    start, end = clause.object if clause.reported else NOTHING
    if any(not start <= at < end for at in cues.conditions[:1] + cues.conditions[-1:]):
        return True
    if cues.doubted[clause.start] and not (clause.reported and end <= clause.start):
        return True
    # "Zinc, critics claim, cures flu."
    for at in range(max(clause.subject[1], clause.start - 3), clause.start - 1):
        if (
            sentence.roles[at : at + 2] == "V,"
            and infinitive(sentence.words[at]) in words.SUPPOSING
        ):
            return True
    # "[Doctors deny zinc] (cures) [flu]": the graph has missed the verb that reports this one.
    subject = sentence.words[slice(*clause.subject)] if sentence.roles.count("V") == 1 else ()
    return any(infinitive(word) in words.SUPPOSING and not is_noun(word) for word in subject)


def _shared(sentence: Sentence, clause: Clause, found: dict[Clause, Stance]) -> Stance:
    """What a verb takes over from the one it is joined to: "may cure flu and [prevent] colds"."""
    partner, word = clause.partner, sentence.words[clause.start]
    joint = sentence.words[sentence.before(clause.start)]
    if partner is None or joint == "but":
        return _PLAIN
    if word in words.AUXILIARIES and word not in ("be", "have", "been"):
        return _PLAIN
    stance = found[partner]
    is_helped = partner.end - partner.start > 1 or partner.partner is not None
    first = sentence.words[partner.verb]
    is_bare, was_bare = infinitive(word) == word, infinitive(first) == first
    if joint == "nor" or (is_bare == was_bare and (joint == "or" or (is_bare and is_helped))):
        return stance
    # In "has not eased colds and cured flu", it is unclear how far "has not" reaches.
    may_lean = joint == "or" or (is_helped and (is_bare or not (was_bare or word.endswith("s"))))
    return Stance(False, stance != _PLAIN and (may_lean or clause.form is Form.GERUND))


def _near(sentence: Sentence, clause: Clause, cues: Cues) -> Iterator[int]:
    """The positions at which a word bears on this clause, and not on one inside or beside it."""
    roles = sentence.roles
    start, end = clause.predicate
    yield from range(start, end)
    yield from _outer(sentence, clause.subject)
    yield from range(_lead(sentence, clause, cues), clause.subject[0])
    at = start - 1
    while at >= 0 and (roles[at] in 'AXT"_' or at in cues.negators or at in cues.hedges):
        yield at
        at -= 1
    # "Zinc, probably, cures flu."
    between = range(clause.subject[1], start)
    is_adverbial = all(roles[at] in 'A,;()"_' for at in between)
    if is_adverbial or (sentence.taught and not any(roles[at] in "V,(RH" for at in between)):
        yield from between
    if not clause.reported:
        yield from range(end, clause.object[0])
        yield from _outer(sentence, clause.object)
        last = max(end, clause.object[1])
        # "Zinc cures flu, allegedly", or words that a taught triple has left out.
        stop = sentence.after(last, "A,")
        yield from range(last, stop) if roles[stop] == ";" else ()
        while sentence.taught and roles[last] not in ",;CSRH" and not sentence.kinds[last]:
            yield from _outer(sentence, (last - 1, last + 1))
            last += 1


def _lead(sentence: Sentence, clause: Clause, cues: Cues) -> int:
    """Where the words before a subject start: "[Never has] zinc ...", "[Perhaps,] zinc ..."."""
    roles = sentence.roles
    start = clause.subject[0]
    if clause.relative:
        return start - (start - 1 in cues.negators and roles[start - 1] == "A")
    at = start - 1
    while roles[at] in 'AXD"_' or sentence.words[at] in ("nor", "neither"):
        at -= 1
    if roles[at] == "," and sentence.before(at) < 0 and 0 not in cues.negators:
        return 0
    # In "It is not [zinc that] works", what stands before the subject is another clause's verb.
    return start if roles[at] in "NO" and "X" in roles[at + 1 : start] else at + 1


def _outer(sentence: Sentence, span: Span) -> Iterator[int]:
    """A side's positions up to its first inner clause, but for "with no ..." and ", not ..."."""
    # In a taught side, a lone "does not" has been drawn with the subject, and opens no clause.
    inner = "VRHS(" if sentence.taught else "VXRHS("
    for at in range(*span):
        if at > span[0] and sentence.roles[at] in inner:
            return
        # In "levels not seen before", "not" belongs to the inner verb.
        if at > span[0] and sentence.roles[at : at + 2] == "AV" and at + 1 < span[1]:
            return
        is_apart = sentence.words[at - 1] in ("with", "of", "and", "but") or (
            sentence.words[at - 1] == "," and sentence.roles[at + 1] != ";"
        )
        if at == span[0] or not is_apart:
            yield at
