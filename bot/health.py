"""A file that the running bot keeps fresh while it can serve, for a container's health check."""

import time
from pathlib import Path

BEAT_SECONDS = 15
STALE_SECONDS = 60


def is_healthy(file: Path) -> bool:
    return file.is_file() and time.time() - file.stat().st_mtime < STALE_SECONDS
