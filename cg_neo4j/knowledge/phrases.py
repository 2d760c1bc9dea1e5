"""Noun phrases: where they start and end, and the lists that they form."""

from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.sentence import NOTHING, Sentence, Span
from cg_neo4j.text.inflection import listed, singular
from cg_neo4j.text.tokens import ARTICLES

LONGEST_LIST = 12

_TRAILING_DETERMINERS = listed("all both each other more most")


def is_possessive(word: str) -> bool:
    return word.endswith(("'s", "'"))


def _opens_chunk(sentence: Sentence, at: int) -> bool:
    """Whether a new noun phrase starts at a word that directly follows another one."""
    roles, said = sentence.roles, sentence.words
    if roles[at] == "O" or roles[at - 1] == "O":
        return not said[at].endswith(("self", "selves")) and said[at] not in ("all", "both")
    if roles[at - 1] == "D":
        return False
    if roles[at] == "D":
        if said[at] in ARTICLES or said[at + 1] in ARTICLES:
            return True
        return not is_possessive(said[at - 1]) and said[at] not in _TRAILING_DETERMINERS
    return said[at] == "there" or (said[at] in words.DEICTICS and said[at + 1] in words.TIMES)


def chunk_start(sentence: Sentence, at: int) -> int:
    """The start of the simple noun phrase, with no preposition, that holds a position."""
    roles = sentence.roles
    while at > 0:
        if roles[at - 1] in "NDOW" and not _opens_chunk(sentence, at):
            at -= 1
        elif roles[at - 2 : at] == 'D"':
            at -= 2
        else:
            break
    return at


def chunk_end(sentence: Sentence, at: int) -> int:
    """The end of the simple noun phrase that holds a position."""
    roles = sentence.roles
    at += 1
    while at < sentence.size:
        if roles[at] in "NDOW" and not _opens_chunk(sentence, at):
            at += 1
        elif roles[at - 1 : at + 2] == 'D"N':
            at += 2
        else:
            break
    return at


def trimmed(sentence: Sentence, span: Span) -> Span:
    """A stretch without the marks and joining words at its ends."""
    start, end = span
    while start < end and sentence.roles[start] in ',;C")':
        start += 1
    while start < end and _dangles(sentence, end - 1):
        end -= 1
    return with_quotes(sentence, (start, end)) if start < end else NOTHING


def _dangles(sentence: Sentence, at: int) -> bool:
    roles = sentence.roles
    if roles[at] in "PT":
        # A preposition may close a clause, as in "the people that she works with".
        return roles[at + 1] not in ",;" or roles[sentence.before(at, "AD")] not in "VX"
    if roles[at] == "A":
        return roles[sentence.before(at)] in ",;C"
    return roles[at] in ',;CSRH("' or (roles[at] == "D" and sentence.words[at] in ARTICLES)


def with_quotes(sentence: Sentence, span: Span) -> Span:
    """A stretch with the quotation mark or bracket next to it whose partner is inside."""
    start, end = span
    roles = sentence.roles
    if roles[end] == ")" and roles.count("(", start, end) > roles.count(")", start, end):
        end += 1
    if roles.count('"', start, end) % 2:
        if roles[end] == '"':
            end += 1
        elif roles[start - 1] == '"':
            start -= 1
    return start, end


def members(sentence: Sentence, span: Span) -> tuple[list[Span], bool]:
    """The members of a side that is nothing but a list, and whether they are alternatives.

    Any other side is its own only member, and so is a list whose members all depend on one "no".
    """
    start, end = span
    roles, said = sentence.roles, sentence.words
    if "C" not in roles[start:end] or said[start] in ("no", "not"):
        return [span], False
    found: list[Span] = []
    conjunction = ""
    at = start + (said[start] in ("both", "either"))
    while roles[at] in "ND" and len(found) < LONGEST_LIST:
        stop = chunk_end(sentence, at)
        found.append((at, stop))
        at = sentence.after(stop, ",")
        if stop >= end or conjunction or (at == stop and roles[at] != "C"):
            break
        if roles[at] == "C":
            conjunction, at = said[at], at + 1
    if conjunction in ("and", "or") and found[-1][1] == end and _stand_alone(sentence, found):
        return found, conjunction == "or"
    return [span], False


def _stand_alone(sentence: Sentence, found: list[Span]) -> bool:
    """Whether each member is whole, as "oil" is not in "oil and gas fields"."""
    heads = [end - 1 for _, end in found]
    if len(found) < 2 or sentence.tags[heads[0]] == "JJ":
        return False
    if any(sentence.is_number(at) or sentence.roles[at] == "D" for at in heads):
        return False
    start, end = found[-1]
    if sentence.roles[start] == "D" or end - start == 1 or len(found) > 2:
        return True
    if sentence.is_name(heads[0]):
        return sentence.is_name(heads[1])
    return singular(sentence.words[heads[0]]) != sentence.words[heads[0]]
