"""Word vectors that know more of syntax: the encoder's, and a small recurrent network's on them.

scripts/distillation makes that network. It was fitted to no user's examples and stays as it is.
Its outputs are only features: what they mean for a graph is learned from the examples.
"""

import zlib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from cg_neo4j.agent.learner.features import spelling
from cg_neo4j.agent.learner.tape import Floats
from cg_neo4j.text.encoder import Encoder, Span, start_session

FILE = Path(__file__).with_name("syntax.onnx")
#: The encoder's layers that are run. A third costs half as much again, for no clear gain.
LAYERS = 2
SLOTS = 2048
#: A larger feature has a wider prior, and these few say more than the encoder's many.
_EMPHASIS = 2.5


def word_vectors(encoder: Encoder, text: str, spans: Sequence[Span]) -> Floats:
    """A row for each span of characters."""
    vectors = encoder.vectors(text, spans, LAYERS)
    (found,) = _session().run(None, {"vectors": vectors, "spellings": spellings(text, spans)})
    return np.concatenate((vectors, _EMPHASIS * found), axis=1)


def spellings(text: str, spans: Sequence[Span]) -> Any:
    """A row for each word, with the slots of its tags and its shape."""
    rows = b"".join([_slots(text[start:end]) for start, end in spans])
    return np.frombuffer(rows, np.int32).reshape(len(spans), -1)


@lru_cache(25_000)
def _slots(word: str) -> bytes:
    # The first three name the word, which the encoder has read already.
    slots = [zlib.crc32(name.encode()) % SLOTS for name in spelling(word)[3:]]
    return np.array(slots, np.int32).tobytes()


@cache
def _session() -> Any:
    return start_session(FILE)
