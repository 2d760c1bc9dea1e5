"""RSS and Atom: one document an entry."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.parsers import expat
from xml.sax import SAXParseException

import feedparser

from cg_neo4j.errors import InputError
from cg_neo4j.formats.files import decoded
from cg_neo4j.graph.documents import Skipped
from cg_neo4j.sources import collection, fields, markup
from cg_neo4j.sources.collection import PlacedRecord
from cg_neo4j.sources.origin import (
    MAX_ELEMENT_NESTING,
    Item,
    Origin,
    check_markup_size,
    too_deep,
)
from cg_neo4j.text import hyphens

_MAX_PROLOG_BYTES = 8192
_ENCODING = re.compile(rb"\s*<\?xml[^>]{0,100}encoding=[\"']([\w-]+)")
_DECLARATION = re.compile(r"\A<\?xml\s[^>]*>")
_ROOT = re.compile(rb"<(?:\w+:)?(?:rss|feed|RDF)\b")
_ROOT_END = re.compile(rb"</(?:\w+:)?(?:rss|feed|RDF)\s*>")


def read(content: bytes, origin: Origin) -> list[Item]:
    check_markup_size(content)
    declared = _ENCODING.match(content)
    text = decoded(content, declared[1].decode() if declared else None)
    content = _DECLARATION.sub("", text.lstrip(), count=1).encode()
    not_a_feed = InputError(
        "not an RSS or Atom feed", remedy="Name its format with --source-format."
    )
    # The library's time grows with the square of what stands before the root.
    if not (root := _ROOT.search(content, 0, _MAX_PROLOG_BYTES)):
        raise not_a_feed
    _check_xml(content, prolog=content[: root.start()])
    try:
        # Given bytes or a string, the library would try them as a path or a URL.
        parsed = feedparser.parse(
            io.BytesIO(content), sanitize_html=False, resolve_relative_uris=False
        )
    except (ValueError, LookupError, OverflowError, AssertionError) as error:
        raise InputError(f"the feed is damaged: {error}") from error
    if not parsed.get("version"):
        raise not_a_feed
    # Real feeds have stray ampersands, which the library reads past. A cut one would lose text.
    fault = parsed.get("bozo_exception")
    if isinstance(fault, SAXParseException) and not _ROOT_END.search(content):
        raise InputError("the feed is cut off before its end", remedy="Fetch it again.")
    if not parsed.entries:
        return [Skipped(origin.place, "the feed has no entries")]
    # By its own address a feed is the same, whichever file a day's copy was saved in.
    links = (link.get("href") for link in parsed.feed.get("links", ()) if link.get("rel") == "self")
    scope = next(filter(fields.is_universal, links), origin.address)
    return list(collection.members(origin, _entries(parsed), scope or parsed.feed.get("link")))


def _check_xml(content: bytes, prolog: bytes) -> None:
    depth = 0

    def refuse_entities(*_: object) -> None:
        message = "the feed declares XML entities, which could expand without limit or read files"
        raise InputError(message, remedy="Remove its DOCTYPE.")

    def step(levels: int) -> None:
        nonlocal depth
        depth += levels
        if depth > MAX_ELEMENT_NESTING:
            raise too_deep("elements are", MAX_ELEMENT_NESTING)

    if b"<!ENTITY" in prolog:
        refuse_entities()
    parser = expat.ParserCreate()
    parser.EntityDeclHandler = refuse_entities
    parser.StartElementHandler = lambda *_: step(1)
    parser.EndElementHandler = lambda *_: step(-1)
    with suppress(expat.ExpatError, ValueError, LookupError):
        parser.Parse(content, True)


def _entries(parsed: Any) -> Iterator[PlacedRecord | InputError]:
    feed = " ".join(_paragraphs(parsed.feed.get("title_detail")))
    for number, entry in enumerate(parsed.entries, 1):
        try:
            title = " ".join(_paragraphs(entry.get("title_detail")))
            bodies = [*entry.get("content", ()), entry.get("summary_detail")]
            paragraphs = max(map(_paragraphs, bodies), key=lambda body: sum(map(len, body)))
        except InputError as error:
            yield error.at(f"entry {number}")
            continue
        record = {
            "id": entry.get("id"),
            "title": title,
            "url": entry["link"] if "://" in entry.get("link", "") else None,
            "date": entry.get("published") or dict.get(entry, "updated"),
            "author": entry.get("author"),
            "tags": ", ".join(tag["term"] for tag in entry.get("tags", ()) if tag.get("term")),
            "feed": feed,
        }
        yield PlacedRecord(
            f"entry {number}", markup.titled(title, paragraphs), fields.of_record(record)
        )


def _paragraphs(detail: Any) -> list[str]:
    if not detail or not re.match("text/|application/xhtml", detail["type"]):
        return []
    if "html" in detail["type"] and re.search("[<&]", detail["value"]):
        return markup.paragraphs(markup.prose(detail["value"]))
    text = hyphens.joined(detail["value"])
    blocks = (" ".join(block.split()) for block in re.split(r"\n[^\S\n]*\n", text))
    return [block for block in blocks if block]
