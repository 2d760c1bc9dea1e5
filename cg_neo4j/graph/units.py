"""Units by their symbols: what they convert to, and the datatypes that DBpedia has for them."""

import tomllib
from pathlib import Path
from typing import NamedTuple

DBPEDIA_DATATYPES = "http://dbpedia.org/datatype/"
#: Fewer than a float holds, so that 180 cm equals 1.8 m.
_DIGITS = 14


class Unit(NamedTuple):
    """An amount in it, times `size` plus `offset`, is the amount in the `standard` unit."""

    standard: str
    datatype: str
    size: float
    offset: float = 0


_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
UNITS = {
    symbol: Unit(symbol if standard == "alone" else standard, DBPEDIA_DATATYPES + name, *scale)
    for standard, units in _TABLE.items()
    for symbol, (name, *scale) in units.items()
}
SYMBOLS = {unit.datatype: symbol for symbol, unit in UNITS.items()}


def standard(amount: float, symbol: str) -> tuple[float, str]:
    """An amount in the standard unit of its kind. One in an unknown unit stays as it is."""
    unit = UNITS.get(symbol)
    if unit is None or unit.standard == symbol:
        return amount, symbol
    return float(f"{amount * unit.size + unit.offset:.{_DIGITS}g}"), unit.standard
