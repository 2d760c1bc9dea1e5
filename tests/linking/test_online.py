import json
from contextlib import closing

import pytest

from cg_neo4j.errors import UsageError
from cg_neo4j.graph.documents import Document
from cg_neo4j.linking import online
from cg_neo4j.linking.mentions import links_of
from cg_neo4j.linking.online import Lookup, ServiceError, Spotlight
from cg_neo4j.memory.kb import STARTER
from cg_neo4j.memory.links import Links, Online
from cg_neo4j.progress import silent
from tests.linking.service import DBR

TEXTS = ["🚀 Nobody flew to Mercury.", "Nothing here.", "It rained in São Paulo."]
WANTED = [[("Mercury", "Mercury_(planet)")], [], [("São Paulo", "São_Paulo")]]
LINKED = "MATCH ()-[l:LINKS_TO]->(r) RETURN r.iri AS iri, l.origin AS origin ORDER BY iri"


@pytest.fixture
def ask(service, tmp_path):
    def ask(kind=Spotlight, texts=TEXTS, rate=1e6):
        with closing(kind(tmp_path / "cache", service.address, rate)) as client:
            found = zip(texts, client.link(texts), strict=True)
        return [
            [(text[link.start : link.end], link.iri.removeprefix(DBR)) for link in links_of(some)]
            for text, some in found
        ]

    return ask


@pytest.mark.parametrize("kind", [Spotlight, Lookup])
def test_answers_are_placed_in_their_sentences_and_cached(service, ask, kind):
    assert ask(kind) == WANTED
    asked = list(service.asked)
    assert asked == (["\n".join(TEXTS)] if kind is Spotlight else ["Mercury", "São Paulo"])
    assert ask(kind) == WANTED
    assert service.asked == asked


def test_a_long_text_goes_in_parts(service, ask, monkeypatch):
    monkeypatch.setattr(online, "_CHARACTERS_A_REQUEST", 40)
    assert ask() == WANTED
    assert len(service.asked) == 2


def test_lookup_never_takes_a_result_with_another_name(ask):
    assert ask(Lookup, ["We met Zorp."]) == [[]]


def misplaced(**changes):
    resource = {
        "@URI": DBR + "X",
        "@surfaceForm": "Nobody",
        "@offset": "3",
        "@similarityScore": "1",
    }
    return json.dumps({"@text": "\n".join(TEXTS), "Resources": [resource | changes]}).encode()


@pytest.mark.parametrize(
    "fault",
    [
        *(503, 429, "cut", "hang up", b"{}", b"[]", b"<html>", b'{"@text": "Nobody"}'),
        misplaced(**{"@offset": "9"}),
        misplaced(**{"@URI": "no iri"}),
        misplaced(**{"@similarityScore": "NaN"}),
    ],
    ids=lambda fault: str(fault)[-20:],
)
def test_a_fault_is_retried_and_never_cached(service, ask, fault):
    service.faults = [fault] * 3
    with pytest.raises(ServiceError, match="again later"):
        ask()
    service.faults = [fault] * 2
    assert ask() == WANTED


@pytest.mark.parametrize("status", [404, 302])
def test_a_wrong_address_is_not_tried_again(service, ask, status):
    service.faults = [status]
    with pytest.raises(ServiceError, match="Check the address"):
        ask()
    assert len(service.asked) == 1


def test_pauses_keep_the_rate_grow_and_heed_the_service(service, ask, monkeypatch):
    pauses = []
    monkeypatch.setattr(online, "RETRY_PAUSES", (10, 40))
    monkeypatch.setattr(online.time, "sleep", pauses.append)
    monkeypatch.setattr(online.time, "monotonic", lambda: 0.0)
    service.faults, service.retry_after = [429, 503], 25
    ask(rate=0.5)
    assert pauses == [0, 25, 2, 40, 2]


def test_a_rate_must_be_positive(ask):
    with pytest.raises(UsageError):
        ask(rate=0)


@pytest.fixture
def links(memory, tmp_path):
    memory.teach("[Mercury] (passed) [London].")
    for name, text in {"a": "Mercury passed London.", "b": "Moore's law held."}.items():
        memory.using("chain").read(Document(name, name, text))
    return Links(memory.database, memory.kb, tmp_path, silent)


def test_while_the_service_is_down_links_stay_pending(memory, links, service):
    settings = Online(address=service.address, rate=1e6)
    service.faults = [None, 503, 429, "cut"]
    report = links.run(settings)
    assert (report.documents, report.pending) == (1, 1)
    assert "cut short" in report.error
    assert memory.cypher(LINKED) == [{"iri": DBR + "Mercury_(planet)", "origin": "online"}]
    report = links.run(settings)
    assert (report.documents, report.skipped, report.error) == (1, 1, None)
    assert len(memory.cypher(LINKED)) == 2
    memory.forget("a", "b")
    assert memory.cypher("MATCH (r:CgResource) RETURN r") == []


def test_the_service_adds_to_a_base_and_is_asked_only_when_told(memory, links, service):
    memory.kb.load([STARTER])
    links.run()
    links.ban("Moore's law")
    assert service.asked == []
    links.run(Online(address=service.address, rate=1e6))
    assert memory.cypher(LINKED) == [
        {"iri": DBR + "London", "origin": "base"},
        {"iri": DBR + "Mercury_(planet)", "origin": "online"},
    ]
