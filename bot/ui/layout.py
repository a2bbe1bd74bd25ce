"""A Components V2 message: a heading, pictures, sections that may each have a button, then rows of controls."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import ComponentType

from bot.jobs.upload import Upload
from bot.ui.controls import Button, Json, Row, WrittenView, action_rows, cut, holder, length
from bot.ui.message import Message, files_of

MOST_COMPONENTS, MOST_TEXT = 40, 4000
_LAST_RESORT = 500
_EDIT: Json = {
    "content": None,
    "embeds": [],
    "flags": discord.MessageFlags(components_v2=True).value,
    "allowed_mentions": discord.AllowedMentions.none().to_dict(),
}


@dataclass(frozen=True)
class Section:
    text: str
    button: Button | None = None


@dataclass(frozen=True)
class Layout:
    heading: str
    sections: Sequence[Section]
    rows: Sequence[Row]
    colour: int
    pictures: Sequence[Upload] = ()

    @property
    def fits(self) -> bool:
        """Whether Discord takes it, with room kept for a gallery."""
        container_heading_and_gallery = 3
        sections = sum(3 if section.button else 1 for section in self.sections)
        components = container_heading_and_gallery + sections + sum(1 + len(row) for row in self.rows)
        text = length(self.heading) + sum(length(section.text) for section in self.sections)
        return components <= MOST_COMPONENTS and text <= MOST_TEXT

    def smaller(self) -> "Layout | None":
        """What to try when Discord refuses this. The controls stay, so that play can go on."""
        if self.pictures:
            return replace(self, pictures=())
        bare = [Section("…", section.button) for section in self.sections if section.button]
        least = replace(self, heading=cut(self.heading, _LAST_RESORT), sections=bare)
        return None if least == self else least

    def to_send(self) -> dict[str, Any]:
        files = {"files": files_of(self.pictures)} if self.pictures else {}
        return {"view": self._view(), "allowed_mentions": discord.AllowedMentions.none()} | files

    def to_edit(self, *, keep_files: bool = False) -> dict[str, Any]:
        """Content and embeds are cleared, as the message may be a plain one that this turns into a layout."""
        files = {} if keep_files else {"attachments": files_of(self.pictures)}
        cleared: dict[str, Any] = {"content": None, "embeds": []}
        return cleared | files | {"view": self._view(), "allowed_mentions": discord.AllowedMentions.none()}

    def edit_json(self, *, keep_files: bool) -> Json:
        """What discord.py makes of `to_edit`, when there is nothing to upload."""
        return _EDIT | {"components": self._components()} | ({} if keep_files else {"attachments": []})

    def _view(self) -> WrittenView:
        return WrittenView(self._components())

    def _components(self) -> list[Json]:
        parts = [_text(self.heading)]
        if self.pictures:
            items = [discord.MediaGalleryItem(each.url, description=each.description) for each in self.pictures]
            parts.append({"type": ComponentType.media_gallery.value, "items": [item.to_dict() for item in items]})
        for section in self.sections:
            text, button = _text(section.text), section.button
            parts.append(holder(ComponentType.section, [text], accessory=button.json()) if button else text)
        container = holder(ComponentType.container, parts, accent_color=self.colour)
        return [container, *action_rows(self.rows)]


def _text(content: str) -> Json:
    return {"type": ComponentType.text_display.value, "content": content}


Sendable = Message | Layout
