"""A file for a message."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    alt_text: str | None = None
