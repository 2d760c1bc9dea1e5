"""The weights that stand for the bundled starter, which ship so that no first query waits.

They learned from the starter and from more queries of its kind, which a memory need not store.
"""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any
from zlib import crc32

from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.learning import saving
from cg_neo4j.learning.arrays import Weights
from cg_neo4j.reader import reading
from cg_neo4j.subnets.learner import VERSION, QueryLearner
from cg_neo4j.subnets.lexicon import NO_LEXICON, Lexicon
from cg_neo4j.subnets.methods import Method
from cg_neo4j.text.tokens import digest

FOLDER = Path(__file__).with_name("weights")
#: So few steps either side of zero compress well, and change few trees.
_STEPS = 15


def load(method: Method, fingerprint: str, lexicon: Lexicon = NO_LEXICON) -> QueryLearner | None:
    """The learner of the starter with this fingerprint, if its weights are bundled."""
    path = _path(method, fingerprint)
    return _read(path, method, lexicon)[1] if path.exists() else None


def standing_for(
    method: Method, starter: Collection[Subnet], lexicon: Lexicon = NO_LEXICON, share: float = 1.0
) -> QueryLearner | None:
    """The bundled learner, if its starter and this one have that share of their queries alike."""
    for path in FOLDER.glob(f"{method}-*"):
        (bundled, learner), given = _read(path, method, lexicon), _marks(starter)
        if len(given.intersection(bundled)) >= share * max(len(given), len(bundled)):
            return learner
    return None


def save(method: Method, fingerprint: str, starter: Iterable[Subnet], weights: Weights) -> None:
    """Bundle weights, rounded, in the place of the method's present ones."""
    data = saving.dumps(sorted(_marks(starter)), {"query": weights}, steps=_STEPS, compressed=True)
    FOLDER.mkdir(exist_ok=True)
    for old in FOLDER.glob(f"{method}-*"):
        old.unlink()
    _path(method, fingerprint).write_bytes(data)


def _read(path: Path, method: Method, lexicon: Lexicon) -> tuple[Any, QueryLearner]:
    marks, parts = saving.read(path, saving.loads)
    return marks, method.learner()(parts["query"], lexicon)


def _marks(starter: Iterable[Subnet]) -> set[int]:
    return {crc32(repr(subnet.ordered()).encode()) for subnet in starter if subnet.nodes}


def _path(method: Method, fingerprint: str) -> Path:
    return FOLDER / f"{method}-{digest(fingerprint, VERSION, reading.VERSION)}.bin"
