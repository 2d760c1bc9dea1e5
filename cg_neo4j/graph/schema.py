"""The names of types and properties, built in or taught, and how they are spelled when stored."""

import re
from functools import cache
from pathlib import Path

_LISTED = Path(__file__).parent.parent / "reader" / "networks" / "properties.txt"
_TERRITORY = "administrative territorial entity"
_CONVERSES = {
    "spouse": "spouse",
    "sibling": "sibling",
    "part of": "has part",
    "follows": "followed by",
    "replaces": "replaced by",
    "capital": "capital of",
    "participant": "participant of",
    "subsidiary": "parent organization",
    f"contains {_TERRITORY}": f"located in the {_TERRITORY}",
}
CONVERSES = _CONVERSES | {back: forth for forth, back in _CONVERSES.items()}
"""The built-in properties that say the same with their ends exchanged."""


@cache
def properties() -> frozenset[str]:
    """The built-in ones."""
    return frozenset(_LISTED.read_text(encoding="utf-8").splitlines())


def relationship_type(property: str) -> str:
    """PLACE_OF_BIRTH for the built-in "place of birth". A taught name stays as it was taught."""
    return re.sub(r"\W+", "_", property).upper() if property in properties() else property


def folded_name(name: str) -> str:
    """The same for names that differ only in case or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold()) or name


def same_name(one: str, other: str) -> bool:
    return folded_name(one) == folded_name(other)
