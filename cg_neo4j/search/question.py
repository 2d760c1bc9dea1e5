"""A question as the reader and its subnet have it: its words, and what it asks for."""

from functools import cached_property
from typing import NamedTuple

from cg_neo4j.entities.keys import folded
from cg_neo4j.entities.stems import stems
from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.reader import analyse
from cg_neo4j.search.comparing import comparison
from cg_neo4j.text import closed
from cg_neo4j.text.filing import FILED_UNDER

Places = frozenset[int]
"""Some of a question's words, by their positions."""

_ASKING = {"whom": "who", "whose": "who"} | {
    word: word for word in ("who", "what", "which", "where", "when", "why", "how")
}
#: In "a list of rivers", it is the rivers that are asked for.
_WRAPPERS = ("list", "name", "set")
_WANTED = {"who": ("person", "organisation"), "where": ("place", "organisation"), "when": ("time",)}
_SOMEONE = ("someone", "somebody", "something", "anyone", "those")
_NEGATIONS = ("not", "n't", "n’t", "never")
_OPEN = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X")
_IN_PHRASE = ("NOUN", "PROPN", "ADJ", "NUM", "X", "DET")


class Asked(NamedTuple):
    """A word of a question. `node` is its keyword in the subnet, and `type` that of its mention."""

    text: str
    start: int
    end: int
    key: str
    lemma: str
    stem: str
    universal: str
    tag: str
    is_name: bool
    type: str | None
    node: int | None
    form: str

    @property
    def is_verb(self) -> bool:
        return self.universal == "VERB"


class Question:
    """`content` has the words that an answer must account for.

    `asks` is a question word, "count", "whether", or "list" for a request or a keyword query.
    """

    def __init__(self, subnet: Subnet):
        [analysis] = analyse([subnet.text])
        self.subnet, self.text = subnet, subnet.text
        self.names = [range(m.start, m.end) for m in analysis.mentions if m.form == "name"]
        types = {at: m.type for m in analysis.mentions for at in range(m.start, m.end)}
        self.words: list[Asked] = []
        for at, (text, start, end, universal, tag, *_) in enumerate(analysis.words):
            node = next((n for n, k in enumerate(subnet.nodes) if k.start <= start < k.end), None)
            bases = folded(text), folded(analysis.words[at].lemma), "".join(stems(text)[-1:])
            is_name = universal == "PROPN" or (at > 0 and text[0].isupper() and text != "I")
            place = types.get(at), node, "none" if node is None else subnet.nodes[node].form.value
            self.words.append(Asked(text, start, end, *bases, universal, tag, is_name, *place))
        self.stems = frozenset(word.stem for word in self.words).union(stems(self.text))
        self.asks, self._opening = self._asking()
        self.comparison = comparison(analysis)
        self.content = frozenset(filter(self._is_content, range(len(self.words))))
        # Keywords have no grammar, so it is the subnet that says which is whose.
        self._is_bare = self.asks == "list" and len(self.content) == len(self.words)
        negations = any(word.key in _NEGATIONS for word in self.words)
        self.is_negated = negations and self.asks != "whether"

    def within(self, start: int, end: int) -> Places:
        """The words that overlap a stretch of the text."""
        return frozenset(at for at, w in enumerate(self.words) if w.start < end and start < w.end)

    def phrase(self, places: Places | range) -> str:
        return self.text[self.words[min(places)].start : self.words[max(places)].end]

    def has(self, *lemmas: str) -> bool:
        return any(word.lemma in lemmas for word in self.words)

    @cached_property
    def is_verbless(self) -> bool:
        return not any(self.words[at].is_verb for at in self.content)

    @cached_property
    def focus(self) -> int | None:
        """The noun that is asked for: "rivers" in "Name the long rivers of Peru"."""
        if self.asks not in ("who", "what", "which", "list", "count"):
            return None
        if self.words[: self._opening] and self.words[self._opening - 1].key == "whose":
            return None
        if self._is_bare:
            nouns = (
                at for at, w in enumerate(self.words) if w.universal == "NOUN" and not w.is_name
            )
            return max(
                nouns, key=lambda at: (len(self._line(self.words[at].node)), at), default=None
            )
        found = None
        for at, word in enumerate(self.words[self._opening :], self._opening):
            is_keyword = at in self.content and (word.node is not None or at > 1)
            if word.lemma in _WRAPPERS and self.text[word.end :].startswith(" of "):
                continue
            if is_keyword and word.universal == "NOUN" and not word.is_name:
                found = at
            elif word.tag == "POS" and self.asks != "which":
                found = None
            elif word.universal not in _IN_PHRASE and word.tag != "HYPH":
                if found is not None and self.words[found].node is not None:
                    return found
                if (word.is_verb and at) or word.lemma == "do":
                    return found
        return found

    @cached_property
    def wanted(self) -> tuple[str, ...]:
        """The types of entity that are asked for, if the question shows that."""
        noun = None if self.focus is None else self.words[self.focus].type
        return (noun,) if noun else _WANTED.get(self.asks, ())

    def marker(self, at: int) -> str:
        """The preposition before the phrase that a word is in. "Joan of Arc" holds none."""
        first = min((name.start for name in self.names if at in name), default=at)
        for word in reversed(self.words[:first]):
            if word.universal == "ADP" and word.key not in ("that", "as"):
                return word.key
            is_within = word.universal in (*_IN_PHRASE, "PUNCT", "CCONJ", "PART")
            if not (is_within or word.is_name or word.key in _SOMEONE):
                break
        return ""

    def is_link(self, at: int) -> bool:
        """Whether a noun is someone's, as in "the mayor of" and "Ada's child"."""
        word, after = self.words[at], [word.key for word in self.words[at + 1 : at + 2]]
        # "director of photography" is one name.
        is_bare = any(w.tag == "NN" and not w.is_name for w in self.words[at + 2 : at + 3])
        is_of = after == ["of"] and word.form == "relation" and not is_bare
        is_owned = self.words[at - 1].tag == "POS" or is_of
        return word.universal == "NOUN" and word.node is not None and is_owned

    def side(self, known: int, relation: int) -> str:
        """How a phrase stands to the word for a relation.

        A question seldom moves what it knows, so the order of words shows that better than a tree.
        """
        word, marker = self.words[relation], self.marker(known) if known > relation else ""
        if known > relation and not word.is_verb and self.words[relation + 1].key == "of":
            return "of"
        if marker:
            return marker if marker == "by" or (marker == "of" and not word.is_verb) else "oblique"
        if not word.is_verb:
            between = self.words[known + 1 : relation]
            is_joined = all(w.universal in ("NOUN", "ADJ") or w.tag == "POS" for w in between)
            is_below = self._is_bare and self.words[known].node in self._line(word.node)
            return "of" if (known < relation and is_joined) or is_below else "holder"
        if known > relation:
            return "object"
        helpers = [w.lemma for w in self.words[:relation] if w.universal == "AUX"]
        is_passive = word.tag == "VBN" and helpers[-1:] not in (["have"], ["do"])
        return "undergoer" if is_passive else "subject"

    def distance(self, word: int, other: int) -> int | None:
        """The number of the subnet's edges between two words, if both are in it."""
        first, second = (self._line(self.words[at].node) for at in (word, other))
        return len(first ^ second) if first and second else None

    def _line(self, node: int | None) -> set[int]:
        return set() if node is None else {node} | self._line(self.subnet.nodes[node].parent)

    def _asking(self) -> tuple[str, int]:
        """What is asked, and where the words after the question word start."""
        keys = [word.key for word in self.words]
        is_request = bool(keys) and self.words[0].is_verb and keys[0] not in closed.AUXILIARIES
        for at, key in enumerate(keys):
            # After a noun, "which" and "whose" open a relative clause.
            is_relative = at and (is_request or self.words[at - 1].universal in ("NOUN", "PROPN"))
            if key in _ASKING and not (is_relative and at > 2 and key in closed.RELATIVES):
                if keys[at : at + 2] in (["how", "many"], ["how", "much"]):
                    return "count", at + 2
                if not at or self.words[at].text not in closed.ACRONYMS:
                    return _ASKING[key], at + 1
        is_inverted = bool(keys) and (keys[0] in closed.AUXILIARIES and "you" not in keys[:2])
        return "whether" if is_inverted else "list", 0

    def _is_content(self, at: int) -> bool:
        word = self.words[at]
        is_request = self.asks == "list" and at == 0 and word.node is None and len(self.words) > 2
        if is_request or (self.asks == "count" and at == self._opening - 1):
            return False
        after = [other.key for other in self.words[at + 1 : at + 2]]
        is_dummy = word.text in ("one", "ones") and after in (["of"], ["who"], ["which"], ["that"])
        if not word.stem or word.key in _NEGATIONS or is_dummy:
            return False
        if (
            word.is_name
            and at != self._opening - 1
            and word.universal not in ("ADP", "DET", "CCONJ")
        ):
            return True
        if word.key in closed.AUXILIARIES or word.key in _ASKING:
            return False
        return word.universal in _OPEN or word.key in FILED_UNDER
