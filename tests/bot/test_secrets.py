import re

import pytest

from bot.jobs.painting import paint
from bot.words.board import board_page
from bot.words.log import undo_notice
from bot.words.style import DISCORD
from engine.view import players_view
from tests.bot.support import controls, labels, text_of
from tests.engine.support import random_play

SCENARIO = """
zones:
  - name: Gate
    allies: Guards
    enemies: Orcs
    matchup: 2
    secret: true
    modifiers: [{name: NAME ward, value: -1, secret: true, rounds: 2}]
  - {name: Market, party: true, enemies: Druids}
  - {name: Crypt, enemies: {name: NAME wights, secret: true}}
  - {name: Tower}
reinforcements: [{name: NAME riders, side: allies, zone: Gate, round: 9}]
"""


async def all_that_a_player_sees(table, name):
    table.channel = table.guild.create_text_channel(name)
    table.dice.by_name = {"Gate": (3, 4, 4)}
    await table.start(SCENARIO.replace("NAME", name))
    await table.press(table.mira, "Roll Gate")
    await table.tool("Add modifier", zone="Gate", name=f"{name} trap", value="1", secrecy="Secret")
    await table.slash(table.gm, "battle undo")
    await table.tool("Add unit", name=f"{name} spies", side="Allies, secret", zone="Tower")
    await table.slash(table.gm, "battle order", unit=f"{name} wights", zone="Gate")
    await table.next_round()
    seen = [table.file(table.board, "map.png"), labels(table.board), table.shown]
    for command, option in [("roll", "zone"), ("rally", "unit"), ("order", "unit"), ("deed", "unit")]:
        seen.append(await table.mira.autocomplete(table.channel, f"battle {command}", option, ""))
    await table.slash(table.mira, "battle rally", unit="spies", total=20)
    await table.end()
    await table.slash(table.mira, "battle log")
    for message in table.channel.history(viewer=table.mira):
        seen += [text_of(message), [(table.file(message, a.filename), a.description) for a in message.attachments]]
    return [*seen, table.file((await table.slash(table.gm, "battle export")).message, "report.md")]


async def test_renaming_the_secrets_changes_nothing_that_a_player_sees(table):
    assert await all_that_a_player_sees(table, "Aa") == await all_that_a_player_sees(table, "Zulu longer")


async def test_where_a_secret_number_applies_players_see_no_total(table):
    await table.start(SCENARIO)
    reply = await table.slash(table.mira, "battle roll", dice="4 5 2")
    assert "Mira rolled 4+5+2 (typed): locked, allies +1" in table.shown
    assert "=" not in table.shown + reply.text


@pytest.mark.parametrize("rules", ["tide", "strength", "quick"])
def test_secrets_change_neither_words_nor_pictures_in_random_play(rules):
    def seen(seed, name):
        for _, _, battle, events in random_play(seed, rules, steps=8, secret_name=name):
            view = players_view(battle, events)
            words = board_page(view, DISCORD, {}).as_text() + undo_notice("GM", events, DISCORD)
            known = [each.name for each in battle.units.values() if not each.hidden]
            yield battle, known, words, paint(view)[0].content

    for seed in range(4):
        for (battle, known, words, picture), other in zip(seen(seed, "Aa"), seen(seed, "Zulu"), strict=True):
            assert picture == other[3]
            hidden = [unit.name for unit in battle.units.values() if unit.name not in known]
            assert not [name for name in hidden if re.search(rf"{name}\b", words)]


async def test_no_command_gives_a_player_what_is_the_gms(table):
    await table.start()
    board = table.shown
    needs = {
        "decide": {"zone": "Docks", "winner": "allies"},
        "deed": {"zone": "Docks", "caption": "Mine", "amount": 6},
        "order": {"unit": "Duke's cavalry"},
    }
    commands = [each for each in table.bot.tree.get_command("battle").commands if each.description.startswith("GM:")]
    assert {"prep", "forecast", "export", "gm", "move"} <= {command.name for command in commands}
    for command in commands:
        reply = await table.slash(table.mira, command.qualified_name, **needs.get(command.name, {}))
        assert "Only this battle's GM" in reply.text or "still being fought" in reply.text
        assert not reply.message.attachments
    assert (await table.revision(), table.shown) == (1, board)


async def test_no_button_left_on_a_former_co_gms_screen_still_works(table):
    await table.start()
    await table.press(table.mira, "Roll Docks")
    await table.tool("Co-GMs", co_gms=[table.mira])
    panels = [await table.press(table.mira, "GM")]
    for label in ("Table…", "Outline", "Move party"):
        panels.append(await table.press(table.mira, label, await table.press(table.mira, "GM")))
    await table.tool("Co-GMs", co_gms=[])
    for panel in panels:
        for control in controls(panel.message):
            if hasattr(control, "options"):
                press = table.mira.select(panel.message, [control.options[0].value], custom_id=control.custom_id)
            elif control.label != "Match-up help":
                press = table.mira.click(panel.message, custom_id=control.custom_id)
            else:
                continue
            assert (await table.act(table.mira, press)).text.startswith("Only this battle's GM")
    assert await table.revision() == 2
