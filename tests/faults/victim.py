"""Run cgneo in small batches, and send a signal just before its Nth transaction commits.

python victim.py client|server|interrupt N ARGUMENT...
"""

import os
import signal
import sys

import psutil

from cg_neo4j.cli.app import main
from cg_neo4j.folders import home_folder
from cg_neo4j.kb import loading
from cg_neo4j.memory import link_runs
from cg_neo4j.server import LocalServer
from cg_neo4j.store import database, documents, lessons


def strike(target):
    if target == "server":
        server = psutil.Process(LocalServer(home_folder()).status().pid)
        server.kill()
        psutil.wait_procs([server], timeout=2)
    else:
        os.kill(os.getpid(), signal.SIGINT if target == "interrupt" else signal.SIGKILL)


def arm(target, fatal):
    transaction, count = database.Database.transaction, 0

    def armed(self, work, only=None):
        def struck(tx):
            nonlocal count
            result, count = work(tx), count + 1
            if count == fatal:
                strike(target)
            return result

        return transaction(self, struck, only)

    database.Database.transaction = armed


if __name__ == "__main__":
    lessons.BATCH = documents.BATCH = link_runs.SENTENCES_A_WRITE = 2
    loading.TRIPLES_A_BATCH = 40
    arm(sys.argv.pop(1), int(sys.argv.pop(1)))
    main()
