"""Text about anything but the user's field, which shows what their types are not."""

from functools import cache
from itertools import islice
from pathlib import Path

from cg_neo4j.formats import notation
from cg_neo4j.formats.examples import STARTER
from cg_neo4j.reader.analysis import Floats
from cg_neo4j.reader.words import NETWORKS
from cg_neo4j.schemas.spans import meanings
from cg_neo4j.text.vocabulary import lexicon

#: More of either would only make a fit slower.
_NOUNS, _STEP = 1000, 2


@cache
def sentences() -> list[str]:
    """Some that are full of names, and every second one of the starter's."""
    drawn = [line for file in sorted(STARTER.glob("sentences/*.cg")) for line in lines_of(file)]
    named = lines_of(Path(__file__).with_suffix(".txt"))
    return [*named, *(notation.loads(line).text for line in drawn[::_STEP])]


@cache
def nouns() -> dict[str, Floats]:
    """The commonest ones with their meanings. The vocabulary is in the order of frequency."""
    words = (NETWORKS / "pieces.txt").read_text(encoding="utf-8").split("\n")
    own = (word for word in words if len(word) > 2 and lexicon().get(word) in ("NN", "NNS"))
    kept = list(islice(own, _NOUNS))
    return dict(zip(kept, meanings([[word] for word in kept]), strict=True))


def lines_of(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("#")]
