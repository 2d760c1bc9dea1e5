"""The workbench's server, on the loopback address."""

import errno
import os
import re
import secrets
import socket

import uvicorn
from threadpoolctl import threadpool_limits

from cg_neo4j.errors import CgneoError, UsageError
from cg_neo4j.memory.workbench import Workbench
from cg_neo4j.web.app import create_app

HOST = "127.0.0.1"
USUAL_PORT = 8747


class Site:
    """A port that is listening, and its token. `run` answers requests until `stop` or Ctrl-C.

    With no `port` it takes the usual one, or any if that is taken. With no `token` it makes one.
    """

    def __init__(self, bench: Workbench, port: int | None = None, token: str | None = None):
        self.token = token or secrets.token_urlsafe(24)
        if not re.fullmatch(r"[A-Za-z0-9_-]{16,200}", self.token):
            remedy = "Give 16 to 200 letters, digits, - and _, or unset it to get a random one."
            raise UsageError("CGNEO_TOKEN is too short or has other characters", remedy=remedy)
        # An access log would hold the token and users' text.
        config = uvicorn.Config(
            create_app(bench, self.token),
            log_level="warning",
            access_log=False,
            lifespan="off",
            ws="none",
            timeout_graceful_shutdown=3,
        )
        self._server = uvicorn.Server(config)
        self._socket = _listen(port)
        self.origin = f"http://{HOST}:{self._socket.getsockname()[1]}"
        self.address = f"{self.origin}/?token={self.token}"

    def run(self) -> None:
        # Each fit sets this limit and restores it after. With fits on several threads, one would
        # lift another's, and the weights would depend on timing.
        with self._socket, threadpool_limits(1, "blas"):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _listen(port: int | None) -> socket.socket:
    try:
        listening = socket.create_server((HOST, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        cause = os.strerror(error.errno or errno.EINVAL)
        raise CgneoError(f"port {port}: {cause}", remedy="Choose another with --port.") from error
    # Accepted connections inherit this. Without it each reply on a kept one waits 40 ms.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening
