"""What the private server costs when it is new and empty.

python benchmarks/launch.py
"""

import os
from pathlib import Path

import psutil
from bench import report, scratch_memory

from cg_neo4j.server import LocalServer


def main() -> None:
    with scratch_memory():
        home = Path(os.environ["CGNEO_HOME"])
        server = LocalServer(home)
        server.start()
        java = psutil.Process(server.status().pid)
        report("Starting it", f"{sum(java.cpu_times()[:2]):.0f} CPU seconds")
        report("Its memory", f"{java.memory_info().rss / 1e6:.0f} MB")
        size = sum(file.stat().st_size for file in home.rglob("*") if file.is_file())
        report("Its folder", f"{size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
