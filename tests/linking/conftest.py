import pytest

from cg_neo4j.linking import online
from tests.linking.service import serving


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setattr(online, "RETRY_PAUSES", (0, 0))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving() as server:
        yield server
