"""An outline keeps its dice, and the closing comparison tells only of one that was seen."""

import re

import pytest

from bot.history import Draft
from engine.dice import PreparedDice
from engine.outline import outline_from_start
from engine.result import result
from engine.scenario.files import read_scenario
from tests.bot.test_drafts import use
from tests.bot.test_setup import preview
from tests.released import old_messages

APART = "Ford: Scouts 4 vs Wolves 4\nHill: nobody\nGate: Guards 8 vs Orcs 8\nFord - Hill"
GATE = """
rules: strength
hp_per_point: 3
zones: [{name: Gate, allies: {name: Guards, strength: 8}, enemies: {name: Orcs, strength: 8}}]
"""


async def dice_at_the_gate(table):
    outline = await table.slash(table.gm, "battle prep")
    text = table.file((await table.press(table.gm, "Download", outline)).message, "outline.txt").decode()
    rolls = re.findall("Gate: The bot rolled.*", text)
    assert rolls
    return rolls


async def resume(table):
    return await table.press(table.gm, "Resume The battle", await table.slash(table.gm, "battle setup"))


async def outlined_by_id(table):
    draft = Draft("The battle", scenario=GATE, outline_seed=7)
    return await table.bot.drafts.save(table.guild.id, table.channel.id, table.gm.id, draft)


async def test_a_zone_keeps_its_dice_when_another_is_added_above_it(table):
    shown = await preview(table, "Gate: Guards vs Orcs")
    before = await dice_at_the_gate(table)
    await use(table, "Edit", shown, zones=re.sub(r" \d", "", APART))
    assert await dice_at_the_gate(table) == before


async def test_an_outline_whose_dice_went_by_id_keeps_them_through_an_edit(table):
    await outlined_by_id(table)
    refusal = await use(table, "Edit", await resume(table), zones="Gate - Guards 8 vs Orcs 8")
    shown = await use(table, "Edit", refusal, zones=APART)
    await table.press(table.gm, "Start with the outline's dice", shown)
    await table.play_out()
    foreseen = result(outline_from_start(read_scenario(GATE), PreparedDice(7)).battle)
    assert foreseen["units"].items() <= result((await table.saved()).battle)["units"].items()


async def test_a_button_from_when_dice_went_by_id_starts_with_the_dice_of_that_time(table):
    saved = await outlined_by_id(table)
    await table.press(table.gm, "Roll again", await table.slash(table.gm, "battle prep"))
    await old_messages.press(table, table.gm, f"bt:start:{saved.id}:outline", private=True)
    await table.play_out()
    assert result((await table.saved()).battle) == result(
        outline_from_start(read_scenario(GATE), PreparedDice(7)).battle
    )


@pytest.mark.parametrize(("live", "label"), [(False, "Start with these dice"), (True, "Use these dice from now on")])
async def test_an_older_outline_message_gives_the_dice_that_it_showed(table, live, label):
    shown = await preview(table, "Gate: Guards vs Orcs")
    if live:
        await table.press(table.gm, "Start", shown)
    older, first = await table.slash(table.gm, "battle prep"), await dice_at_the_gate(table)
    await table.press(table.gm, "Roll again", await table.slash(table.gm, "battle prep"))
    assert await dice_at_the_gate(table) != first
    await table.press(table.gm, label, older)
    assert await dice_at_the_gate(table) == first
    assert (await table.saved()).settings.outline_dice


@pytest.fixture
async def report(table):
    async def end_and_export():
        await table.end()
        return await table.slash(table.gm, "battle export")

    return end_and_export


async def test_the_comparison_takes_the_outline_from_where_it_was_seen(table, report):
    await table.start("Gate: Guards vs Orcs -4")
    await table.next_round()
    await table.slash(table.gm, "battle deed", zone="Gate", caption="Breach", amount=5)
    await table.tool("Add modifier", zone="Gate", name="Dragon", value="+12")
    assert "The allies win" in (await table.slash(table.gm, "battle prep")).text
    reply = await report()
    assert "The outline, as you saw it in round 2: the allies win." in reply.text
    assert "chances.png" in reply.message.embeds[0].image.url
    assert not [each for each in table.public() if "chances.png" in str(each.attachments)]


@pytest.mark.parametrize("edited", [False, True])
async def test_the_comparison_leaves_out_the_outline_of_an_earlier_draft(table, report, edited):
    shown = await preview(table, "Gate: Guards vs Orcs")
    await table.slash(table.gm, "battle prep")
    shown = await use(table, "Edit", shown, zones="Gate: Guards vs Orcs" + " +1" * edited)
    await table.press(table.gm, "Start", shown)
    assert ("The outline:" in (await report()).text) != edited
