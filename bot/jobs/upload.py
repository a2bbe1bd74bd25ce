"""A file for a message."""

from dataclasses import dataclass

_ALT_TEXT = 512  # Discord takes 1,024, and may count a character as two


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes
    alt_text: str | None = None

    @property
    def url(self) -> str:
        """How its own message refers to it."""
        return f"attachment://{self.name}"

    @property
    def description(self) -> str | None:
        if self.alt_text and len(self.alt_text) > _ALT_TEXT:
            return self.alt_text[: _ALT_TEXT - 1].rsplit(maxsplit=1)[0] + "…"
        return self.alt_text
