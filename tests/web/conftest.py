import os
import shutil
import threading

import httpx
import pytest

from cg_neo4j.memory.workbench import Workbench
from cg_neo4j.web.serving import Site

QUIET_CHROMIUM = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def serve(memory):
    """Starts a real server on the empty memory, with no starter. `chain` needs no fit."""
    running = []
    memory.forget(starter=True)

    def start(controller="chain", scored=False):
        bench = Workbench(memory.using(controller), scored=scored)
        site = Site(bench, port=0)
        thread = threading.Thread(target=site.run)
        thread.start()
        running.append((bench, site, thread))
        return site

    yield start
    for bench, site, thread in running:
        site.stop()
        thread.join()
        bench.close()


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture
def api(site):
    headers = {"Authorization": f"Bearer {site.token}"}
    with httpx.Client(
        base_url=f"{site.origin}/api/", headers=headers, timeout=120, trust_env=False
    ) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("there is no chromium on PATH (apt-get install chromium)")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


@pytest.fixture
def visit(browser):
    """Opens a site in a new tab. A script error or a call to another site fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(60_000)
    faults = []

    def tab(site, view=""):
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        own = (f"{site.origin}/", "blob:", "data:")
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.goto(site.address + view)
        return page

    yield tab
    context.close()
    assert not faults
