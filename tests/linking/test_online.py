import json
import os
import select
import socket
import socketserver
import threading
from contextlib import closing
from email.utils import formatdate

import pytest
import stamina

from cg_neo4j.errors import CgneoError, InputError, UsageError
from cg_neo4j.graph.documents import Document
from cg_neo4j.kb.base import STARTER
from cg_neo4j.linking import online
from cg_neo4j.linking.lines import lines_of
from cg_neo4j.linking.mentions import links_of
from cg_neo4j.linking.online import Lookup, ServiceError, Spotlight
from cg_neo4j.memory.links import Links, Online
from cg_neo4j.progress import silent
from cg_neo4j.sources import web
from tests.linking.service import DBR

TEXTS = ["🚀 Nobody flew to Mercury.", "Nothing here.", "It rained in São Paulo."]
WANTED = [[("Mercury", "Mercury_(planet)")], [], [("São Paulo", "São_Paulo")]]
LINKED = "MATCH ()-[l:LINKS_TO]->(r) RETURN r.iri AS iri, l.origin AS origin ORDER BY iri"


@pytest.fixture
def ask(service, tmp_path):
    def ask(kind=Spotlight, texts=TEXTS, rate=1e6):
        with closing(kind(tmp_path / "cache", service.address, rate)) as client:
            found = zip(texts, client.link(lines_of(texts)), strict=True)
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


@pytest.mark.parametrize("asked", [25, formatdate(1_000_025, usegmt=True)])
def test_pauses_keep_the_rate_grow_and_heed_the_service(service, ask, monkeypatch, asked):
    pauses = []
    monkeypatch.setattr(online.time, "sleep", pauses.append)
    monkeypatch.setattr(online.time, "monotonic", lambda: 0.0)
    monkeypatch.setattr(online.time, "time", lambda: 1e6)
    service.faults, service.retry_after = [429, 503], asked
    with stamina.set_testing(False):
        ask(rate=0.5)
    assert pauses == [0, 25, 2, pytest.approx(4.5, abs=0.5), 2]


def test_a_wait_of_hours_is_not_sat_out(service, ask):
    service.faults, service.retry_after = [429], 7200
    with pytest.raises(ServiceError, match="again later"):
        ask()


def test_what_a_service_proposes_is_ranked_like_the_base(service, ask):
    text = "Jack London sailed to Port Ellen."
    proposed = {"London": "London", "Port": "Port", "Port Ellen": "Port_Ellen"}
    resources = [
        {"@URI": DBR + title, "@surfaceForm": words, "@offset": text.index(words)}
        | {"@similarityScore": "1", "@support": "500", "@types": "DBpedia:Place"}
        for words, title in proposed.items()
    ]
    service.faults = [json.dumps({"@text": text, "Resources": resources}).encode()]
    assert ask(texts=[text]) == [[("Port Ellen", "Port_Ellen")]]


@pytest.mark.parametrize("field", ["resource", "id"])
def test_lookup_may_call_the_iri_by_either_name(service, ask, field):
    service.faults = [json.dumps({"docs": [{field: [DBR + "Islay"], "refCount": ["90"]}]}).encode()]
    assert ask(Lookup, ["We left Islay."]) == [[("Islay", "Islay")]]


@pytest.mark.parametrize("kind", [Spotlight, Lookup])
def test_the_address_keeps_its_query_which_no_message_shows(service, ask, kind):
    service.address += "?key=hush"
    service.faults = [403]
    with pytest.raises(ServiceError) as failure:
        ask(kind)
    assert "hush" not in str(failure.value)
    assert ask(kind) == WANTED
    assert all("?key=hush" in path for path in service.paths)


class Socks(socketserver.BaseRequestHandler):
    """Leads every connection to the stand-in service, or hangs up where there is none."""

    def handle(self):
        client = self.request
        client.recv(99)
        if self.server.port:
            client.sendall(b"\x05\x00")
            client.recv(300)
            client.sendall(b"\x05\x00\x00\x01" + bytes(6))
            with socket.create_connection(("127.0.0.1", self.server.port)) as service:
                other = {client: service, service: client}
                while data := (ready := select.select(other, [], [])[0][0]).recv(9999):
                    other[ready].sendall(data)


def test_a_socks_proxy_is_used_and_its_failure_is_a_message(service, ask, monkeypatch):
    with socketserver.TCPServer(("127.0.0.1", 0), Socks) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        proxy.port = None
        with pytest.raises(ServiceError):
            ask()
        with pytest.raises(InputError, match="cannot be fetched"):
            web.fetch(service.address)
        assert service.asked == []
        proxy.port = service.server_port
        assert ask() == WANTED
        monkeypatch.setenv("ALL_PROXY", f"socks4://127.0.0.1:{proxy.server_address[1]}")
        with pytest.raises(CgneoError, match="ALL_PROXY"):
            ask()
        proxy.shutdown()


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


def test_one_rejected_text_is_named_and_the_others_are_linked(memory, cgneo, service):
    texts = [Document(f"d{n}", f"note {n}", f"Probe {n} passed Mercury.") for n in range(6)]
    memory.using("chain").read(*texts)
    service.faults = [None, None, 400]
    command = ("link", "--online", "--address", service.address, "--rate", "1e6")
    result = cgneo(*command)
    assert result.exit_code == 1 and "note 2: the server answered 400" in result.stderr
    assert (len(memory.cypher(LINKED)), len(service.asked)) == (5, 6)
    assert cgneo(*command).exit_code == 0
    assert (len(memory.cypher(LINKED)), len(service.asked)) == (6, 7)
