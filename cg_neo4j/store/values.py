"""The driver's values as plain Python ones, and as JSON that keeps their types."""

from collections.abc import Mapping
from datetime import UTC
from typing import Any

import pytz
from neo4j import graph, spatial, time, vector

_POINTS = {
    4326: spatial.WGS84Point,
    4979: spatial.WGS84Point,
    7203: spatial.CartesianPoint,
    9157: spatial.CartesianPoint,
}


def plain(value: Any) -> Any:
    """A value made only of what JSON has. Dates, times and durations become ISO 8601 text."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case graph.Node():
            return {"labels": sorted(value.labels), "properties": plain(dict(value))}
        case graph.Relationship():
            return {"type": value.type, "properties": plain(dict(value))}
        case graph.Path():
            return {"nodes": plain(value.nodes), "relationships": plain(value.relationships)}
        case dict():
            return {key: plain(item) for key, item in value.items()}
        case _ if hasattr(value, "iso_format"):
            return value.iso_format()
        case list() | tuple() | bytes():
            return [plain(item) for item in value]
    return str(value)


def present(properties: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that are None, which a new node or relationship need not be sent."""
    return {name: value for name, value in properties.items() if value is not None}


def encoded(properties: Mapping[str, Any]) -> dict[str, Any]:
    """Properties for JSON. A value of a type that JSON lacks is an object, which no property is."""
    return {name: _encoded(value) for name, value in properties.items()}


def decoded(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _decoded(value) for name, value in properties.items()}


def _encoded(value: Any) -> Any:
    match value:
        case str() | int() | float():
            return value
        case list():
            return [_encoded(item) for item in value]
        case time.DateTime():
            # The driver gives the offset Z as the zone UTC.
            zone = None if value.tzinfo is pytz.utc else getattr(value.tzinfo, "zone", None)
            return {"datetime": value.iso_format()} | ({"zone": zone} if zone else {})
        case time.Date():
            return {"date": value.iso_format()}
        case time.Time():
            return {"time": value.iso_format()}
        case time.Duration():
            return {"duration": list(value)}
        case spatial.Point():
            return {"point": list(value), "srid": value.srid}
        case vector.Vector():
            return {"vector": value.raw().hex(), "of": value.dtype.value}
    return {"bytes": bytes(value).hex()}


def _decoded(value: Any) -> Any:
    match value:
        case str() | int() | float():
            return value
        case list():
            return [_decoded(item) for item in value]
        case {"datetime": written, "zone": zone}:
            return time.DateTime.from_iso_format(written).as_timezone(pytz.timezone(zone))
        case {"datetime": written}:
            moment = time.DateTime.from_iso_format(written)
            return moment.replace(tzinfo=UTC) if moment.tzinfo is pytz.utc else moment
        case {"date": written}:
            return time.Date.from_iso_format(written)
        case {"time": written}:
            return time.Time.from_iso_format(written)
        case {"duration": [months, days, seconds, nanoseconds]}:
            return time.Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)
        case {"point": coordinates, "srid": srid}:
            return _POINTS[srid](coordinates)
        case {"vector": digits, "of": dtype}:
            return vector.Vector.from_bytes(bytes.fromhex(digits), dtype)
    return bytes.fromhex(value["bytes"])
