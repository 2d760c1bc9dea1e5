"""Names, the keys under which they are found, and DBpedia's rules for IRIs."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

from cg_neo4j.text.inflection import listed

DBPEDIA_RESOURCE = "http://dbpedia.org/resource/"
DBPEDIA_ONTOLOGY = "http://dbpedia.org/ontology/"
#: Starts the IRI of one of the user's own nodes.
OWN_NODE = "urn:cgneo:node:"

#: Longer labels are descriptions, which no text repeats.
MAX_NAME_CHARACTERS = 300
#: The words that names leave in lower case, and that acronyms skip.
PARTICLES = listed(
    "a an and at by da de del della der des di du el for from in la le of on or the to upon van "
    "von vs with y"
)

# Letters that Unicode does not take apart into a letter and an accent.
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h"}
    | dict.fromkeys("‘’ʻʼ`´", "'")
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+(?:\++|#)?")
#: What follows a firm's name, and hardly any text repeats.
LEGAL_FORMS = ("Inc.", "Inc", "Ltd.", "Ltd", "plc", "LLC", "GmbH")
_QUALIFIED = re.compile(rf"(.+?)(?: \((.+)\)|, (.+)| ({'|'.join(map(re.escape, LEGAL_FORMS))}))")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


class Keys(NamedTuple):
    """`key` and `short` are the whole name and the name without its qualifier, with no spaces."""

    words: str
    key: str
    short: str | None
    initials: str | None


@lru_cache(maxsize=1 << 15)
def folded(text: str) -> tuple[str, ...]:
    """The words of a text, without case, accents or punctuation. "C++" and "C#" keep theirs."""
    text = text.casefold()
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_LETTERS)))
        text = text.translate(_LETTERS)
    return tuple(_WORD.findall(text.replace("'", "").replace(".", "").replace("&", " and ")))


@lru_cache(maxsize=1 << 15)
def key_of(text: str) -> str:
    """What spellings of one name share: "São Paulo" and "sao-paulo" give "saopaulo"."""
    return "".join(folded(text))


@lru_cache(maxsize=1 << 15)
def unqualified(name: str) -> tuple[str, str]:
    """A name and its qualifier, as in "Mercury (planet)", "Reading, Berkshire", "Apple Inc."."""
    parts = _QUALIFIED.fullmatch(name)
    return (parts[1], parts[2] or parts[3] or parts[4]) if parts else (name, "")


def keys_of(name: str) -> Keys:
    words = folded(name)
    head, qualifier = unqualified(name)
    capitals = [word for word in re.split(r"[\s-]+", head) if word.lower() not in PARTICLES]
    is_title = 2 <= len(capitals) <= 7 and all(word[:1].isupper() for word in capitals)
    return Keys(
        words=" ".join(words),
        key="".join(words),
        short=(key_of(head) or None) if qualifier else None,
        initials=key_of("".join(word[0] for word in capitals)) if is_title else None,
    )


@lru_cache(maxsize=1 << 12)
def name_in(iri: str) -> str | None:
    """The name that an IRI spells, for a resource with no label; None where it spells none."""
    if iri.startswith(("_:", "http://www.w3.org/", OWN_NODE)):
        return None
    if iri.startswith(DBPEDIA_RESOURCE):
        title = unquote(iri.removeprefix(DBPEDIA_RESOURCE))
        # Two underscores mark the nodes that DBpedia makes up for parts of an infobox.
        return None if "__" in title else title.removeprefix("Category:").replace("_", " ")
    local = unquote(re.split(r"[/#:]", iri.rstrip("/#"))[-1])
    if "." in local or not re.search(r"[^\W\d_]{2}", local) or re.search(r"\d{5}", local):
        return None
    return " ".join(_CAMEL_HUMP.sub(" ", local).replace("_", " ").split())


def dbpedia_iri(title: str) -> str:
    """The IRI of the resource with exactly this Wikipedia title."""
    escaped = re.sub(r"""["#%<>?\[\\\]^`{|}]""", lambda mark: quote(mark.group()), title)
    return DBPEDIA_RESOURCE + escaped.replace(" ", "_")


def canonical_iri(iri: str) -> str:
    """A DBpedia resource's IRI as the dumps spell it, however it was escaped; others unchanged."""
    title = re.fullmatch(r"https?://dbpedia\.org/(?:resource|page)/(.+)", iri, re.DOTALL)
    return dbpedia_iri(unquote(title[1])) if title else iri
