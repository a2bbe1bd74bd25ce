"""The components that the bot writes as JSON are those that discord.py would have built."""

import discord
import pytest
from discord import ButtonStyle, ui
from discord.http import handle_message_parameters

from bot.jobs.upload import Upload
from bot.ui.controls import Button, Option, Select, length
from bot.ui.layout import Layout, Section
from bot.ui.message import Message

ROWS = [
    [Button("Undo", "bt:undo", emoji="↩️", disabled=True)],
    [],
    [Select("Where", "bt:go", [Option("1", "Gate", "3–1")])],
]


def built_controls():
    select = ui.Select(placeholder="Where", custom_id="bt:go", required=False)  # only forms read `required`
    select.add_option(label="Gate", value="1", description="3–1")
    return [ui.Button(label="Undo", custom_id="bt:undo", emoji="↩️", disabled=True), select]


def as_read(view):
    """Through discord.py's own reader, which fills in what may be left out."""
    read = map(discord.components._component_factory, view.to_components())
    return [each.to_dict() for each in read], view.has_components_v2()


def filled(view, *items):
    for item in items:
        view.add_item(item)
    return view


async def test_a_messages_rows():
    assert as_read(Message("Hello", rows=ROWS).to_send()["view"]) == as_read(filled(ui.View(), *built_controls()))


async def test_a_layout():
    sections = [Section("Gate", Button("Roll", "bt:roll", ButtonStyle.primary)), Section("Keep")]
    written = Layout("Siege", sections, ROWS, 0xD9A400, [Upload("map.png", b"", "A map")]).to_send()["view"]
    container = ui.Container(
        ui.TextDisplay("Siege"),
        ui.MediaGallery(discord.MediaGalleryItem("attachment://map.png", description="A map")),
        ui.Section("Gate", accessory=ui.Button(label="Roll", custom_id="bt:roll", style=ButtonStyle.primary)),
        ui.TextDisplay("Keep"),
        accent_colour=0xD9A400,
    )
    assert as_read(written) == as_read(filled(ui.LayoutView(), container, *map(ui.ActionRow, built_controls())))


@pytest.mark.parametrize("pictures", [[], [Upload("map.png", b"", "A map")]])
async def test_a_boards_edit(pictures):
    board, keep_files = Layout("Siege", [Section("Keep")], ROWS, 0xD9A400, pictures), bool(pictures)
    built = handle_message_parameters(**board.to_edit(keep_files=keep_files)).payload
    assert board.edit_json(keep_files=keep_files) | {"tts": False} == built


def test_long_alt_text_is_cut_between_words_and_within_discords_limit():
    assert Upload("map.png", b"", "word " * 200).description.endswith(" word…")
    assert length(Upload("map.png", b"", "🐉" * 2000).description) <= 1024
