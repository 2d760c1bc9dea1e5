"""Base forms of words. Except in `lemma`, words go in and come out in lower case."""

import re
from functools import lru_cache

from cg_neo4j.text.vocabulary import lemmas, lexicon


def listed(words: str) -> frozenset[str]:
    """A word list, written as one string."""
    return frozenset(words.split())


# The list's first choice for these is not the common one.
_SINGULARS = {"leaves": "leaf"} | {
    word: word
    for word in listed("aids arms economics goods mars media olympics physics politics wales")
}
_UNCHANGING = listed(
    "become broadcast cast come cost cut hit hurt let overcome put quit read run set shut split "
    "spread"
)
_PAST_ONLY = listed(
    "am are were did went came became began rose arose fell grew drew flew threw knew saw gave "
    "took ran sang sank swam drank rang spoke broke chose froze stole woke wore tore swore bore "
    "wrote drove rode ate hid shook forgot withdrew overcame undertook lay"
)
# Their plurals are not listed, and look like singulars.
_UNLISTED_NOUNS = listed("api ceo cpu emoji euro gpu mp ngo pc tv wiki")
# Contractions and the cases of pronouns, by the first two letters of their tag.
_CLOSED = {
    (form, tag): base
    for tag, entries in {
        "VB": "be:'s be:'m be:'re have:'ve have:'d",
        "MD": "will:'ll will:wo would:'d can:ca shall:sha",
        "RB": "not:n't",
        "PR": "I:i I:me we:us we:'s he:him they:them",
        "DT": "a:an this:these that:those",
    }.items()
    for base, form in (entry.split(":") for entry in entries.split())
}
_PLURALS = (
    *((f"{stem}es", stem) for stem in ("s", "x", "z", "ch", "sh", "o")),
    *(("s", ""), ("ies", "y"), ("ves", "f"), ("ives", "ife"), ("yses", "ysis")),
    *(("men", "man"), ("children", "child"), ("people", "person"), ("mice", "mouse")),
)
_PLURAL_ENDINGS = tuple(many for many, _ in _PLURALS)
_NOT_PLURAL = re.compile(r"(?:[^s]|[aious]s|ics|^..?s|[\W\d]s)$")
_UNLISTED_VERB = re.compile(
    r"(?P<e>.*(?:[iy][sz]|[^aeo]at|[cuv]|[^g]g|[^aeiouylr]l))(?:ed|ing|es)"
    r"|(?P<y>.+[^aeiou])ie[sd]"
    r"|(?P<doubled>.+([bdgmnprt]))\4(?:ed|ing)"
    r"|(?P<plain>.{3,}?)(?:ed|ing|(?<=[sxh])es|(?<!s)s)"
)


@lru_cache(maxsize=25_000)
def singular(word: str) -> str:
    """A noun without its plural ending. "diabetes", "news" and "paris" have none."""
    if word in _SINGULARS:
        return _SINGULARS[word]
    tags, name = lexicon(), word.title()
    if word not in tags and tags.get(name) == "NNP":
        return word
    if entry := lemmas(word, "noun"):
        return entry.partition("/")[0].lower()
    if "-" in word:
        stem, _, last = word.rpartition("-")
        return f"{stem}-{singular(last)}"
    stem = word.removesuffix("s")
    if tags.get(word) == "NNS" or tags.get(name) == "NNPS":
        return stem if stem in tags or stem.title() in tags else word
    if entry := lemmas(name, "noun"):
        return entry.partition("/")[0].lower()
    if _NOT_PLURAL.search(word):
        return stem if stem in _UNLISTED_NOUNS else word
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes")) else stem


def singulars(key: str) -> list[str]:
    """The keys that this one may be the plural of. The base decides which of them is a word."""
    if len(key) <= 3 or not key.endswith(_PLURAL_ENDINGS) or key.endswith("ss"):
        return []
    return [key.removesuffix(many) + one for many, one in _PLURALS if key.endswith(many)]


def is_verb(word: str) -> bool:
    """Whether the word is listed as a form of a verb, whatever else it may be."""
    return bool(lemmas(word, "verb"))


def is_adverb(word: str) -> bool:
    """Whether the word is an adverb in "-ly", as "briefly" is and "family" and "rely" are not."""
    if not word.endswith("ly") or is_noun(word) or is_verb(word):
        return False
    return lexicon().get(word) == "RB" or not lemmas(word, "adj")


def is_noun(word: str) -> bool:
    """Whether the word is listed as a form of a noun, whatever else it may be."""
    return bool(lemmas(word, "noun"))


@lru_cache(maxsize=25_000)
def infinitive(word: str, *, bare: bool = False) -> str:
    """A verb's base form. After a modal or "to" it is `bare`, and "found" is not "find"."""
    if entry := lemmas(word, "verb"):
        bases = entry.split("/")
        return word if bare and word in bases else bases[0]
    stem, hyphen, last = word.rpartition("-")
    if hyphen:
        return f"{stem}-{infinitive(last, bare=bare)}"
    match = None if bare or is_noun(word) or len(word) > 40 else _UNLISTED_VERB.fullmatch(word)
    if not match:
        return word
    if match["e"]:
        return match["e"] + "e"
    if (stem := match["plain"]) and stem not in lexicon() and f"{stem}e" in lexicon():
        return f"{stem}e"
    return match["y"] + "y" if match["y"] else match["doubled"] or match["plain"]


def is_participle(word: str) -> bool:
    """Whether a verb's form can be its past participle, as "built" can and "went" cannot."""
    if word in _UNCHANGING:
        return True
    return word not in _PAST_ONLY and not word.endswith(("s", "ing")) and infinitive(word) != word


@lru_cache(maxsize=50_000)
def lemma(word: str, tag: str) -> str:
    """A word's dictionary form, given its Penn Treebank tag. Only a name keeps its capitals."""
    if tag in ("NNP", "NNPS", "ADD"):
        return word
    lower = word.lower().replace("’", "'")
    if closed := _CLOSED.get((lower, tag[:2])):
        return closed
    if tag == "NNS":
        return singular(lower)
    if tag.startswith("VB"):
        return infinitive(lower, bare=tag in ("VB", "VBP") and lower not in _PAST_ONLY)
    if tag in ("JJR", "JJS", "RBR", "RBS") and lower not in ("more", "most", "less", "least"):
        return (lemmas(lower, "adj" if tag[0] == "J" else "adv") or lower).partition("/")[0]
    return lower
