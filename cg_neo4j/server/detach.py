"""A go-between that starts a command in the background, prints its process id and exits.

    python detach.py LOG COMMAND...

The command is then no child of the program that wanted it: it is out of reach of that program's
Ctrl-C, holds none of its pipes, and leaves it no zombie. Imports the standard library only.
"""

import subprocess
import sys
from pathlib import Path


def main(log_path: str, *command: str) -> None:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with Path(log_path).open("wb") as log:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=flags,
        )
    print(process.pid)


if __name__ == "__main__":
    main(*sys.argv[1:])
