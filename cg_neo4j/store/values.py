"""The driver's values as plain Python ones."""

from typing import Any

from neo4j import graph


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
