"""What a span and its sentence say of its type, as features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cg_neo4j.reader.analysis import WIDTH, Floats
from cg_neo4j.reader.network import outputs, unit_vector
from cg_neo4j.reader.words import pieces
from cg_neo4j.schemas.linear import unit
from cg_neo4j.schemas.scanning import Scanned, Words, pooled

#: The weights of a span's meaning alone and of its vectors in its sentence, of the nouns that
#: describe it, of its verb, and of its sentence's vector.
_MEANING, _VECTORS, _DESCRIBERS, _VERB, _TOPIC = 1.5, 1.5, 1.0, 0.5, 0.5
#: The share of a meaning that comes from the encoder, which knows the words that it cuts in pieces.
_ALONE = 0.6
_MOST_WORDS = 16
_ENDINGS = (2, 3, 4)


class DescribedSpans(NamedTuple):
    """Spans are alike by their `signature`, and their sentences by their `topic`.

    The `vector` and the `names` both begin with what the span's own words say.
    """

    vector: Floats
    names: list[str]
    signature: Floats
    topic: Floats


def described(spans: Sequence[tuple[Scanned, Words]]) -> list[DescribedSpans]:
    """Many in one call are quicker than one at a time."""
    meant = meanings([sentence.said[slice(*span)] for sentence, span in spans])
    return [_described(*each, own) for each, own in zip(spans, meant, strict=True)]


def meanings(phrases: Sequence[Sequence[str]]) -> list[Floats]:
    """What some words mean with no sentence around them: read alone, and in the vocabulary."""
    distinct = list(dict.fromkeys(tuple(words[:_MOST_WORDS]) for words in phrases))
    found = {}
    for words, read in zip(distinct, outputs(list(map(pieces, distinct)), False), strict=True):
        listed = unit(np.sum([unit_vector(word) for word in (*words, words[-1])], axis=0))
        found[words] = unit(_ALONE * unit(read.vector) + (1 - _ALONE) * listed)
    return [found[tuple(words[:_MOST_WORDS])] for words in phrases]


def exchanged(span: DescribedSpans, noun: str, meant: Floats) -> DescribedSpans:
    """As if a noun with that meaning stood in the span's place, and were used just as that is."""
    spelled, used = _spelled(noun, noun), unit(span.vector[WIDTH : 2 * WIDTH])
    vector = np.concatenate([_MEANING * meant, span.vector[WIDTH:]])
    names = [*spelled, *span.names[len(spelled) :]]
    return DescribedSpans(vector, names, unit(meant + used), span.topic)


def _described(sentence: Scanned, span: Words, meant: Floats) -> DescribedSpans:
    words, lexical, said, own = sentence.words, sentence.lexical, sentence.said, range(*span)
    head = sentence.head(span)
    first = sentence.first(head)
    nouns = [at for at in _describers(sentence, head, first) if at not in own]
    above = list(sentence.line(first))[1:]
    verbs = [at for at in above if words[at].universal in ("VERB", "ADJ")][:1]
    used = pooled(sentence.vectors, own)
    topic, marker = sentence.analysis.vector, sentence.marker(first)
    parts = [_MEANING * meant, _VECTORS * used, _DESCRIBERS * pooled(lexical, nouns)]
    names = [
        *_spelled(words[head].lemma.lower(), said[own[-1]]),
        *(f"name {type_}" for (a, b), type_ in sentence.names.items() if a <= head < b),
        f"thing {sentence.things.get(head)}",
        f"tag {words[head].tag}",
        f"shapes {sentence.shapes[own[0]]} {sentence.shapes[own[-1]]} {min(len(own), 4)}",
        f"after {said[own[0] - 1] if own[0] else ''}",
        f"before {' '.join(said[span[1] : span[1] + 1])}",
        f"arc {marker}",
        *(f"of {words[at].lemma.lower()} {marker}" for at in above[:1]),
        *(f"noun {words[at].lemma.lower()}" for at in nouns),
    ]
    vector = np.concatenate([*parts, _VERB * pooled(lexical, verbs), _TOPIC * topic])
    return DescribedSpans(vector, names, unit(meant + used), topic)


def _spelled(head: str, last: str) -> list[str]:
    return [f"head {head}", *(f"ending {last[-size:]}" for size in _ENDINGS)]


def _describers(sentence: Scanned, head: int, first: int) -> list[int]:
    """The nouns that may say what a span is: beside it, above its list, or across "is"."""
    words, beside = sentence.words, ("appos", "compound", "nmod:desc", "nsubj")
    found = [at for word in (head, first) for at in sentence.under(word, *beside)]
    if (above := words[first].head) is not None:
        found.append(above)
        verb = words[above]
        if words[first].dependency in ("obj", "xcomp"):
            found += [verb.head] if verb.head is not None and "acl" in verb.dependency else []
            found += sentence.under(above, "nsubj", "nsubj:pass") * (verb.lemma == "include")
    return sorted({at for at in found if words[at].universal == "NOUN"})
