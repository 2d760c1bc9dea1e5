import re

import httpx
import pytest

from cg_neo4j.errors import CgneoError, UsageError
from cg_neo4j.memory.workbench import Workbench
from cg_neo4j.web.guard import MAX_BYTES, MAX_UPLOAD_BYTES
from cg_neo4j.web.serving import Site


def test_every_route_and_file_needs_the_token(site, api):
    paths = api.get("openapi.json").json()["paths"]
    calls = [(method, path) for path, methods in paths.items() for method in methods]
    files = ["/", "/api/openapi.json", "/static/main.js", "/static/wrong/main.js", "/?token=é"]
    assert len(calls) > 20
    with httpx.Client(base_url=site.origin, trust_env=False) as stranger:
        for method, path in [*calls, *(("get", file) for file in files)]:
            for headers in ({}, {"Authorization": "Bearer wrong"}):
                assert stranger.request(method, path, headers=headers).status_code == 401, path
        page = stranger.get(site.address)
        assert "set-cookie" not in page.headers
        assert "default-src 'self'" in page.headers["content-security-policy"]
        for file in re.findall(r'(?:src|href)="([^"#]+)"', page.text):
            assert stranger.get(file).status_code == 200, file


def test_other_sites_cannot_call_it_even_with_the_token(site, api):
    for headers in ({"Origin": "http://localhost:1"}, {"Origin": "null"}, {"Host": "other.test"}):
        reply = api.get("status", headers=headers)
        assert reply.status_code == 403
        assert "access-control-allow-origin" not in reply.headers
    assert api.get("status", headers={"Origin": site.origin}).status_code == 200


def test_a_large_request_is_refused_with_or_without_a_stated_length(api):
    body = b" " * (MAX_BYTES + 1)
    assert api.post("parse", content=body).status_code == 413
    assert api.post("parse", content=iter([body[:9], body[9:]])).status_code == 413
    upload = "documents/upload?name=blank.txt"
    assert api.post(upload, content=body).status_code == 202
    assert api.post(upload, content=b" " * (MAX_UPLOAD_BYTES + 1)).status_code == 413


def test_a_weak_token_and_a_taken_port_are_refused(site, memory):
    assert site.origin.startswith("http://127.0.0.1:")
    with pytest.raises(UsageError, match="CGNEO_TOKEN"):
        Site(Workbench(memory), 0, "secret")
    with pytest.raises(CgneoError, match="--port"):
        Site(Workbench(memory), int(site.origin.rpartition(":")[2]))
