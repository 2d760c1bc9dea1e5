"""What WordNet does not say about the words of questions. Verbs are given as infinitives."""

from cg_neo4j.text.inflection import listed


def _groups(*lines: str) -> dict[str, frozenset[str]]:
    """Each phrase with all those that share a line with it."""
    found: dict[str, frozenset[str]] = {}
    for line in lines:
        group = frozenset(line.split(", "))
        found |= {phrase: found.get(phrase, group) | group for phrase in group}
    return found


def _table(**lines: str) -> dict[str, frozenset[str]]:
    return {word: frozenset(line.split(", ")) for word, line in lines.items()}


SAME_VERBS = _groups(
    "cause, lead to, result in, bring about, trigger",
    "buy, purchase, acquire, take over",
    "found, co found, establish, set up",
    "reduce, lower, cut, decrease, lessen",
    "increase, raise, boost",
    "cure, heal",
    "invent, devise, come up with",
    "make, create, produce",
    "build, construct",
    "lead, head, run",
    "say, tell, state, add",
    "think, believe",
    "ban, prohibit, outlaw, forbid",
    "win, receive",
    "find, discover",
    "live, reside",
    "locate, situate, base, headquarter",
)
SAME_NOUNS = _groups(
    "spouse, wife", "spouse, husband", "ceo, chief executive", "head, leader, chief, boss"
)
AGENTS = _table(
    write="author, writer",
    marry="spouse, wife, husband",
    treat="treatment",
    cure="cure",
    cause="cause",
    lead="leader, head",
    found="founder, co founder",
)
"""The nouns for who or what does a thing, where they are not the verb with "-er" or "-or"."""
PARTICIPLES = sorted(
    listed(
        "begun bent bitten born borne bought bound bred broken brought built burnt caught chosen "
        "dealt done drunk dug fed felt flown forbidden forgotten fought found frozen got had heard "
        "held hidden hung kept laid learnt led left lent lit lost made meant met overseen paid "
        "rebuilt ridden said sent shot sold sought spent spoken spun stolen struck stuck sung sunk "
        "swept sworn taught thought told torn understood upheld withheld woken won worn woven "
        "written"
    )
)
"""Those that are not the verb with an ending."""
MUTUAL = listed(
    "marry meet border resemble spouse sibling relative partner neighbour neighbor neighboring "
    "related relation sister alongside"
)
"""Relations that hold both ways round."""
CONVERSES = {"parent": "child", "predecessor": "successor", "subsidiary": "parent company"}
CONVERSES |= {second: first for first, second in CONVERSES.items()}

SEQUENCE = listed("before after")
"""Prepositions that say a property."""

MEASURES = listed(
    "risk chance number amount level rate kind type sort form case use majority lot pair group "
    "dozen hundred thousand million billion percent half most some many all one"
)
"""Nouns that pass a question on to their "of": "the risk of diabetes" is about diabetes."""
DISQUALIFYING = listed("former ex late future vice deputy assistant would-be fake false")
"""Modifiers that do not narrow a noun: a former mayor is not the mayor."""
MONTHS = listed(
    "january february march april may june july august september october november december"
)
PLACING = listed(
    "in at on near inside outside across throughout within from to into under above around off"
)
"""Prepositions that can say where."""

DOERS = listed(
    "author artist architect starring treatment network channel successor predecessor "
    "person monarch tenant"
)
"""Properties whose value does what the verb says, besides those in "-er", "-or" and "by"."""
HOLDERS = listed("citizen graduate alumnus alumni")
"""Nouns for a property's subject, where most are for its value."""
CLASSES = _table(
    movie="film",
    people="person",
    someone="person",
    man="person",
    tv="television",
    series="show",
    musician="musical artist",
    singer="musical artist",
    song="single",
    car="automobile",
    nation="country",
    firm="company",
    town="settlement",
    city="settlement, town",
    college="university",
    war="military conflict",
    battle="military conflict",
    politician="office holder",
    footballer="soccer player",
    football="soccer",
    team="club",
    researcher="scientist",
    author="writer",
)
BELONGING = listed(
    "location country city state region nationality hometown headquarter origin part team league "
    "member club genre type order family class network artist author company platform"
)
"""Words of the properties that a bare preposition or a compound may stand for: "Texas firms"."""
PLACES = listed("location located city state region country")
"""Properties that say where a thing is."""
RANKS = listed("type genre kingdom phylum class order family genus rank occupation profession")
"""Properties that say what a thing is, and so need no word of their own: "Name some primates"."""
VAGUE = listed("associate relate connect")
"""Verbs that stand for some property, without saying which."""
LIGHT = VAGUE | listed(
    "be have do use give get take go come make belong provide offer include call name list know "
    "lie locate situate involve find appear feature exist participate consider hold "
    "available famous notable important different various total current currently whole thing "
    "one people person someone place kind type set part common item stuff number count "
    "else somewhere"
)
"""Words that add no condition of their own to a question."""
