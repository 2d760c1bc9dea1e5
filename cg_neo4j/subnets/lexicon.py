"""What the learners may know of a knowledge base: its names, and how central each is."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Name(NamedTuple):
    """What a phrase names. `centrality` is the share of all resources that are its neighbours."""

    is_resource: bool = False
    centrality: float = 0.0
    is_class: bool = False
    is_property: bool = False


Names = Mapping[str, Name]


@dataclass(frozen=True, slots=True)
class Lexicon:
    """`key` identifies the base's content, and is empty where there is no base.

    `names` is called with many phrases at a time, and leaves out those that name nothing.
    """

    key: str
    names: Callable[[Collection[str]], Names]


NO_LEXICON = Lexicon("", lambda phrases: {})
