"""A message, and fitting a page into one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord

from bot.jobs.upload import Upload
from bot.ui.controls import Row, cut, length, view_of
from bot.words.page import Page
from bot.words.style import DISCORD, PLAIN, Style

GOLD, SLATE, VIOLET = 0xD9A400, 0x64748B, 0x7C5CBF
_EMBED, _DESCRIPTION, _FIELDS, _FIELD, _CONTENT = 6000, 4096, 25, 1024, 2000
_SEE_FILE = "The attached file has all of it."


def files_of(uploads: Sequence[Upload]) -> list[discord.File]:
    return [
        discord.File(BytesIO(each.content), each.name, description=each.alt_text and cut(each.alt_text, 1024))
        for each in uploads
    ]


@dataclass(frozen=True)
class Message:
    content: str = ""
    embed: discord.Embed | None = None
    rows: Sequence[Row] = ()
    uploads: Sequence[Upload] = ()
    pings: Sequence[int] = ()

    def _common(self) -> dict[str, Any]:
        return {"content": cut(self.content, _CONTENT) or None, "embeds": [self.embed] if self.embed else []}

    def to_send(self) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)
        optional = {"view": view_of(self.rows) if self.rows else None, "files": files_of(self.uploads)}
        return self._common() | {"allowed_mentions": mentions} | {key: each for key, each in optional.items() if each}

    def to_edit(self, *, keep_files: bool = False) -> dict[str, Any]:
        files = {} if keep_files and not self.uploads else {"attachments": files_of(self.uploads)}
        view = view_of(self.rows) if self.rows else None
        return self._common() | files | {"view": view, "allowed_mentions": discord.AllowedMentions.none()}


def page_message(
    write: Callable[[Style], Page],
    colour: int,
    rows: Sequence[Row] = (),
    uploads: Sequence[Upload] = (),
) -> Message:
    """One message, always: the page in full, or else its compact form with the full text attached."""
    page = write(DISCORD)
    embed = _in_full(page, colour)
    if embed is None:
        embed = _compact(page, colour)
        uploads = [*uploads, Upload("in-full.txt", write(PLAIN).as_text().encode())]
    return Message(page.headline, embed, rows, uploads)


def _frame(page: Page, colour: int, footer: str) -> tuple[discord.Embed, int]:
    title = cut(page.title, 256)
    embed = discord.Embed(title=title, colour=colour)
    return embed.set_footer(text=footer) if footer else embed, _EMBED - length(title) - length(footer)


def _in_full(page: Page, colour: int) -> discord.Embed | None:
    embed, room = _frame(page, colour, page.footer)
    embed.description = "\n".join(page.lead)
    room -= length(embed.description)
    fields = 0
    for section in page.sections:
        for index, lines in enumerate(_chunks(section.lines, _FIELD)):
            name, value = "\u200b" if index else cut(section.heading, 256), "\n".join(lines)
            room -= length(name) + length(value)
            fields += 1
            if room < 0 or fields > _FIELDS or length(value) > _FIELD:
                return None
            embed.add_field(name=name, value=value, inline=False)
    return embed if room >= 0 and length(embed.description) <= _DESCRIPTION else None


def _compact(page: Page, colour: int) -> discord.Embed:
    embed, room = _frame(page, colour, f"{page.footer} {_SEE_FILE}".strip())
    lines = list(page.lead)
    for section in page.sections:
        # Long sections are clipped, so that one of them cannot crowd out the zones.
        lines += [section.brief] if section.brief else [DISCORD.bold(section.heading), *_clipped(section.lines)]
    lines = [cut(line, 600) for line in lines]
    first = next(iter(_chunks(lines, _DESCRIPTION)))
    embed.description = "\n".join(first)
    room -= length(embed.description)
    for chunk in _chunks(lines[len(first) :], _FIELD // 2):
        value = "\n".join(chunk)
        room -= length(value) + 1
        if room < 2:
            return embed.add_field(name="\u200b", value="…", inline=False) if room + length(value) > 1 else embed
        embed.add_field(name="\u200b", value=value, inline=False)
    return embed


def _clipped(lines: list[str]) -> list[str]:
    first = _chunks(lines, _FIELD)[0]
    return first + [f"…and {len(lines) - len(first)} more"] * (len(first) < len(lines))


def _chunks(lines: list[str], most: int) -> list[list[str]]:
    chunks: list[list[str]] = []
    used = most
    for line in lines:
        size = length(line) + 1
        if used + size > most:
            chunks.append([])
            used = 0
        chunks[-1].append(line)
        used += size
    return chunks
