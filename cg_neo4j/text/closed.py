"""The closed classes of English words, in lower case, that keys and questions are read by."""

from functools import lru_cache

from cg_neo4j.text.inflection import listed

BE = listed("be am is are was were been being 'm 're isn't aren't wasn't weren't ain't")
COPULAS = BE | {"'s"}
HAVE = listed("have has had having 've haven't hasn't hadn't")
DO = listed("do does did don't doesn't didn't")
FUTURE = listed("will shall 'll won't shan't wo")
MODALS = listed(
    "may might can could would should must ought 'd ca cannot can't couldn't wouldn't shouldn't "
    "mustn't mightn't needn't"
)
AUXILIARIES = BE | HAVE | DO | FUTURE | MODALS

PARTICLES = listed("up down out off away back apart aside forward together ahead")
PREPOSITIONS = listed(
    "aboard about above according across after against along alongside amid among amongst around "
    "as at atop before behind below beneath beside besides between beyond by despite during "
    "except for from in including inside into like near of on onto opposite outside over past per "
    "since than through throughout till to toward towards under underneath unlike until upon "
    "versus via with within without"
)
CONJUNCTIONS = listed("and or but nor & yet")
RELATIVES = listed("who whom which whose where whereby wherein")
ADVERBS = listed(
    "not n't never also already always almost again ever even just often once only perhaps maybe "
    "seldom sometimes soon still then now thus hence therefore however instead later rather "
    "indeed meanwhile nevertheless nonetheless moreover furthermore otherwise thereby so too very "
    "quite somewhat here thereafter afterwards yesterday today tomorrow tonight"
)
ALSO_ADVERBS = listed("likely last first well best better long further")
"""These are adverbs just before a verb."""

POSSESSIVES = listed("my your his her its our their")
DETERMINERS = POSSESSIVES | listed(
    "a an the this that these those some any no each every all both either neither another such "
    "many much several few most more other"
)
PRONOUNS = listed(
    "i me mine myself you yours yourself yourselves he him his himself she her hers herself it "
    "its itself we us ours ourselves they them theirs themselves one ones oneself this that these "
    "those who whom whose which what whoever whatever there here someone somebody something "
    "anyone anybody anything everyone everybody everything nobody nothing none no-one some any "
    "each all both either neither another other others many much several few most more such "
    "former latter same my your our their"
)
NUMBERS = listed(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty "
    "ninety hundred thousand million billion trillion dozen half tens dozens hundreds thousands "
    "millions billions percent"
)
ACRONYMS = listed("US IT WHO")
"""In capitals, these are names and not pronouns."""
_FIGURES = frozenset("0123456789$£€¥")
DENYING = listed("deny avoid")
"""These negate the "-ing" verb after them."""


@lru_cache(maxsize=25_000)
def is_number(word: str) -> bool:
    """Whether a word is a number or an amount of money, in figures or in letters."""
    return word in NUMBERS or word.lstrip(".")[:1] in _FIGURES
