"""Named referents as entities, with the keys and values that other documents may share."""

from cg_neo4j.entities import quantities, times
from cg_neo4j.entities.genders import title_of
from cg_neo4j.entities.keys import head_key, name_key
from cg_neo4j.entities.occurrences import Occurrence
from cg_neo4j.entities.referents import Referent
from cg_neo4j.graph.entities import TYPES, Entity

#: After a sentence about another year, "in March" is taken to be of that year for so many more.
_STORY = 3


class Calendar:
    """Gives values to a document's times, which it must be shown in order."""

    def __init__(self, date: str | None):
        self._date, self._elsewhen = date, -_STORY - 1
        self._month = ""

    def time(self, mention: Occurrence) -> times.Time | None:
        sentence = mention.sentence.number
        if found := times.absolute(mention.text):
            if found.value[0] not in "PT" and found.value[:4] != (self._date or "")[:4]:
                self._elsewhen = sentence
            self._month = found.value[:7] if found.value[0] not in "PT" else self._month
            return found
        # After "9 July 2023", "13 July" is of that year.
        found = times.absolute(f"{mention.text} {self._month[:4]}") if self._month[5:] else None
        if found and found.value[:8] == f"{self._month}-":
            return found
        if not self._date or mention.has("det", "every", "each", "a", "that"):
            return None
        is_story = sentence - self._elsewhen <= _STORY and not times.is_weekday(mention.text)
        is_counted = mention.has("amod", "following", "previous", "next", "last", "same", "first")
        tense = 0 if is_story or is_counted else _tense(mention)
        return times.relative(mention.text, self._date, tense)


def _tense(mention: Occurrence) -> times.Tense:
    """That of the nearest finite verb above a mention."""
    sentence = mention.sentence
    for at in sentence.line(mention.at):
        verbs = sorted([at, *sentence.under(at, "aux", "aux:pass", "cop")])
        said = {sentence.said[verb] for verb in verbs}
        tags = [sentence.words[verb].tag for verb in verbs]
        if not said.isdisjoint(("will", "'ll", "’ll", "wo", "shall")):
            return 1
        if "VBD" in tags or (not said.isdisjoint(("has", "have")) and "VBN" in tags):
            return -1
        # What is planned or wished has a time of its own.
        if not {"VBZ", "VBP", "MD"}.isdisjoint(tags) or (
            sentence.under(at, "mark") and "VB" in tags
        ):
            return 0
    return 0


def measured(name: str, type_: str, time: times.Time | None = None) -> Entity:
    """A time or a quantity, with no mentions yet."""
    key, value = name_key(name), quantities.value(name) if type_ == "quantity" else None
    if time and time.value[0] != "P":
        is_relative = not times.absolute(name)
        key = time.value if time.whole else f"{key} {time.value}" if is_relative else key
    elif value and value[0] == "-":
        key = f"-{key}"
    value = time.value if time else value
    return Entity(
        name, type_, True, (), key, head_key(name), value=value, local=type_ == "time" and not value
    )


def named(referent: Referent, has_namesake: bool) -> Entity:
    """`has_namesake` says that another person of the document has the same fullest name."""
    name = referent.given or referent.fullest.text
    key = name_key(name)
    is_bare = referent.type == "person" and " " not in key and not referent.given
    if has_namesake and referent.names and (title := title_of(referent.fullest)):
        key = f"{title} {key}"
    aliases = sorted({each.key for each in referent.names} - {key})
    mentions = tuple(each.span for each in referent.members)
    type_ = referent.taught or referent.type
    return Entity(
        name,
        type_,
        True,
        mentions,
        key,
        head_key(name),
        tuple(aliases),
        local=referent.is_parted or (is_bare and (type_ == "person" or type_ not in TYPES)),
        base=referent.type if referent.type in TYPES else "other",
    )
