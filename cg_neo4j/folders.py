"""Where cgneo keeps its files."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    """The folder of one memory: its local database and its fitted weights."""
    named = os.environ.get("CGNEO_HOME")
    return Path(named).expanduser().resolve() if named else platformdirs.user_data_path("cgneo")


def cache_folder() -> Path:
    """The folder of downloads, which all homes share."""
    return platformdirs.user_cache_path("cgneo")
