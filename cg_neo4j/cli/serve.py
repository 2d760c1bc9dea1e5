"""`cgneo serve`."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from cg_neo4j.cli.console import say
from cg_neo4j.cli.session import ControllerOption, FastOption, opened
from cg_neo4j.errors import DatabaseError


def serve(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="By default 8747, or any if that is taken. 0 is any."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page, when run in a terminal.")] = True,
    score: Annotated[bool, typer.Option(help="Cross-validate in the background.")] = True,
    controller: ControllerOption = None,
    fast: FastOption = False,
) -> None:
    """Run the workbench: a local page for teaching, exploring and asking, and its JSON API.

    It prints its address, which carries the token that every request needs. CGNEO_TOKEN fixes the
    token, for scripts.

    Example: cgneo serve --port 8000
    """
    from cg_neo4j.memory.workbench import Workbench
    from cg_neo4j.web.serving import Site

    with opened(controller, fast) as memory, Workbench(memory, scored=score) as bench:
        site = Site(bench, port, os.environ.get("CGNEO_TOKEN", "").strip())
        try:
            bench.sentences.notice()
        except DatabaseError as error:
            say(f"Warning: {error}")
        say("The workbench is at this address. Ctrl-C stops it.")
        print(site.address, flush=True)
        if browser and sys.stdout.isatty():
            _open(site.address)
        with suppress(KeyboardInterrupt):
            site.run()


def _open(address: str) -> None:
    """Go by way of a private file, since other users can read a browser's command line."""
    import atexit
    import shutil
    import tempfile
    import threading
    import webbrowser

    # With no display, `webbrowser` would take over the terminal with a text browser.
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
        return
    page = Path(tempfile.mkdtemp(prefix="cgneo-")) / "workbench.html"
    atexit.register(shutil.rmtree, page.parent, ignore_errors=True)
    page.write_text(f'<meta http-equiv="refresh" content="0; url={address}">', encoding="utf-8")
    threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
