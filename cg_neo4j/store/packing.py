"""Small values in few bytes: only what differs from the usual is kept, and that is deflated."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from functools import cache
from inspect import signature
from operator import attrgetter
from typing import Any, Generic, TypeVar

T = TypeVar("T")

#: What most structures have, so that a short one need not spell it out. Stored structures cannot
#: be read without these very bytes.
_COMMON = (
    b'"located in the administrative territorial entity","country","wording","head""if "required"'
    b'"conditional""restricting""doubted""possible""participle""apposition""possessive""relative"'
    b'"conjunct""copula""attribute""recipient""amount""quantity""reported""pronoun""abstract""be",'
    b'"have","say","said","source","person","place","time","organisation","name:"thing:",true,null,'
    b'"is ","was ","be ",ing ed  that  with  for  and  to  in the  of the ","a ","the",'
    b'"agent","the [0,1,2],[0,null],[[0]],0.9]]],[['
)
#: A larger window would take longer to clear than a sentence's structure takes to deflate.
_WINDOW_BITS, _MEMORY_LEVEL = 12, 5


class Codec(Generic[T]):
    """Writes a dataclass or a named tuple as the fields in which it differs from a usual one.

    A row starts with a number that has a bit for each of those fields, so a kind may gain fields
    at its end. The usual value of a field is its default, unless the caller knows better.
    """

    def __init__(self, kind: type[T]):
        self._kind = kind
        self._defaults = {name: own.default for name, own in signature(kind).parameters.items()}
        self._values = attrgetter(*self._defaults)
        self._marked = cache(
            lambda bits: [n for at, n in enumerate(self._defaults) if bits >> at & 1]
        )

    def row(self, value: T, usual: Mapping[str, Any], **instead: Any) -> list[Any]:
        """`instead` has what to write for the fields that JSON cannot hold."""
        values = self._values(value)
        if instead:
            values = (*(dict(zip(self._defaults, values, strict=True)) | instead).values(),)
        row, bit = [0], 1
        for own, expected in zip(values, {**self._defaults, **usual}.values(), strict=True):
            if own != expected:
                row[0] += bit
                row.append(own)
            bit += bit
        return row

    def fields(self, row: Sequence[Any], usual: Mapping[str, Any]) -> dict[str, Any]:
        fields = {**self._defaults, **usual}
        for name, value in zip(self._marked(row[0]), row[1:], strict=True):
            fields[name] = tuple(value) if isinstance(value, list) else value
        return fields

    def value(self, row: Sequence[Any], usual: Mapping[str, Any]) -> T:
        return self._kind(**self.fields(row, usual))


def packed(json: str) -> str:
    """Deflated, in Base64, since a string is at home in any client."""
    deflater = zlib.compressobj(wbits=-_WINDOW_BITS, memLevel=_MEMORY_LEVEL, zdict=_COMMON)
    return b64encode(deflater.compress(json.encode()) + deflater.flush()).decode()


def unpacked(stored: str) -> str:
    return zlib.decompressobj(-_WINDOW_BITS, _COMMON).decompress(b64decode(stored)).decode()
