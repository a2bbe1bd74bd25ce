"""Goals, waves, twists and retreats, at the table."""

import json
from random import Random

import pytest

from bot.examples import example_text
from engine.dice import RandomDice
from engine.outline import outline_from_start
from engine.result import result
from engine.scenario.files import read_scenario
from tests.bot.support import text_of

WINS, LOSES = (6, 6, 6), (1, 1, 1)
TWO_FIGHTS = "zones: [{name: Gate, allies: Guards, enemies: Orcs}, {name: Mill, allies: Scouts, enemies: Wolves}]"


def all_public_text(table):
    return "\n".join(map(text_of, table.public()))


async def export(table, what, name):
    return table.file((await table.slash(table.gm, "battle export", what=what)).message, name).decode()


async def test_a_keep_that_is_held_until_dawn(table):
    table.dice.by_name = {"Wall": WINS}
    await table.start("greywater")
    assert "Hold the Keep · round 1 of 7" in table.shown
    await table.tool("Decide fight")
    assert "cheer" not in all_public_text(table)
    await table.next_round()
    assert "The ram burns, and a cheer runs along the wall." in table.shown
    await table.next_round(2)
    assert "Berserkers** opened a fight at Wall" in table.shown
    ending = text_of(await table.play_out())
    assert "The allies win\n**The allies held the Keep through round 5.**\nIt cost the allies none of their 3" in ending
    assert "horde" not in all_public_text(table) + await export(table, "report", "report.md")


async def test_a_keep_that_is_lost(table):
    table.dice.by_name = {"Wall": WINS, "Keep": LOSES}
    await table.start("greywater")
    await table.tool("Decide fight", winner="Enemies")
    await table.next_round()
    assert "The gate bursts, and the horde pours in." in table.shown
    assert "The enemies win\n**The allies lost the Keep in round 3.**" in text_of(await table.play_out())
    report, record = (
        await export(table, "report", "report.md"),
        json.loads(await export(table, "record", "record.json")),
    )
    assert ("It lasted 3 rounds" in report, "### Round 4" in report, record["rounds"]) == (True, False, 3)
    assert ("Berserkers" in report, record["units"]["Berserkers"]["arrived"]) == (False, False)


@pytest.mark.parametrize("scenario", ["greywater", "elderhome", "ambush"])
async def test_a_twist_is_added_kept_secret_set_off_and_undone(table, scenario):
    await table.start(scenario)
    zone, name = (
        next(iter((await table.saved()).battle.zones.values())).name,
        "Drakes" + " 4" * (scenario == "elderhome"),
    )
    twist = {"when": "Round 3", "say": "Wings blot out the moon.", "brings": "An enemy unit", "zone": zone}
    assert "In round 3**: “Wings blot" in (await table.tool("Add twist", name=name, **twist)).text
    assert "Wings" not in all_public_text(table)
    await table.tool("Set off a twist", twist="In round 3")
    assert "Wings blot out the moon." in table.shown
    assert "Drakes** joined the fight" in table.shown
    await table.slash(table.gm, "battle undo")
    assert not [secret for secret in ("Wings", "Drakes") if secret in all_public_text(table)]
    await table.tool("Drop a twist", twist="In round 3")
    await table.next_round(2)
    assert "Wings" not in all_public_text(table)


async def test_the_goal_and_deadline_change_in_mid_battle(table):
    await table.start(TWO_FIGHTS)
    assert "Win the most ground · round 1" in table.shown
    await table.tool("Goal and deadline", hold="Gate", take="Mill", ends_after="2")
    assert "Hold the Gate, and take the Mill · round 1 of 2" in table.shown
    await table.next_round(2)
    assert "The allies had not taken the Mill by round 2" in table.shown


async def test_the_gm_names_the_winner(table):
    await table.start("greywater")
    await table.tool("End battle", winner="Enemies")
    assert "The GM called it: the enemies win." in text_of(table.public()[-1])
    await table.slash(table.gm, "battle undo")
    await table.end(winner="draw")
    assert json.loads(await export(table, "record", "record.json"))["winner"] == "draw"


async def test_a_withdrawal_shows_its_cost_first(table):
    await table.start("greywater")
    form = await table.panel("Withdraw")
    assert "lose 10%, and bring +3" in form.parts["who"]["options"][0]["description"]
    await table.fill(table.gm, form, who="The allies at Wall", zone="Keep")
    assert "Militia** withdrew from Wall to Keep, losing 10%" in table.shown


async def test_in_quick_the_gms_decision_offers_falling_back(table):
    await table.start("{rules: quick, zones: [{name: Wall, allies: A, enemies: B, falls_back_to: Keep}, {name: Keep}]}")
    await table.tool("Decide fight", winner="Enemies")
    assert "fell back from Wall to Keep" in table.shown


@pytest.mark.parametrize(("lasts", "last_round"), [("for 2 rounds", 2), ("1 round", 1), ("permanent", None)])
async def test_a_modifier_goes_on_every_zone_for_as_long_as_was_said(table, lasts, last_round):
    await table.start(TWO_FIGHTS)
    await table.tool("Add modifier", zone="Everywhere", name="Fog", value="-1", lasts=lasts)
    zones = (await table.saved()).battle.zones.values()
    assert [modifier.last_round for zone in zones for modifier in zone.modifiers] == [last_round] * 2


async def test_each_player_rallies_a_fight_once_a_round_with_a_die_of_their_own(table):
    await table.start(TWO_FIGHTS)
    faces = iter([(2,), (19,)])
    table.dice.roll = lambda kind, subject, number: next(faces) if kind == "rally" else (3, 3, 4)
    assert "could not rally" in (await table.slash(table.mira, "battle rally", unit="Gate", charisma=1)).text
    assert "your one rally" in (await table.slash(table.mira, "battle rally", unit="Mill")).text
    assert "19 +1 = 20" in (await table.slash(table.tor, "battle rally", unit="Gate", charisma=1)).text
    await table.press(table.mira, "Roll Gate")
    assert "3+3+4 +1 = 11" in table.shown
    await table.tool("Rallies", allowed="Off")
    assert "switched off" in (await table.slash(table.gm, "battle rally", unit="Mill", total=20)).text


async def test_an_assignment_does_not_pass_to_a_zone_added_after_an_undo(table):
    await table.start(TWO_FIGHTS)
    await table.tool("Add zone", name="Sewers")
    await table.tool("Assign fights", zones=["Sewers"], player=[table.mira])
    await table.slash(table.gm, "battle undo")
    await table.tool("Add zone", name="Roof")
    saved = await table.saved()
    assert not saved.settings.assigned.keys() & saved.battle.zones.keys()


async def test_a_form_left_open_changes_only_what_was_changed_in_it(table):
    await table.start(TWO_FIGHTS)
    first, second = [await table.pick(table.gm, "Choose one", "Gate", await table.panel("Edit zone")) for _ in "12"]
    await table.fill(table.gm, second, name="Great Gate", marks=["Objective"])
    refusal = await table.fill(table.gm, first, matchup="9")
    await table.fill(table.gm, await table.press(table.gm, "Try again", refusal), matchup="2")
    gate = (await table.saved()).battle.zones[1]
    assert (gate.name, gate.objective, gate.matchup) == ("Great Gate", True, 2)


async def test_a_deed_in_the_partys_own_fight_says_why_it_has_no_odds(table):
    await table.start()
    assert "No odds for Market: you decide" in (await table.tool("Deed", caption="Mira leaps the stall")).text


async def test_the_enemys_feats_are_not_the_partys(table):
    await table.start(TWO_FIGHTS)
    for caption, amount in [("Tor bars the door", 1), ("The shaman howls", -1)]:
        await table.slash(table.gm, "battle deed", zone="Gate", caption=caption, amount=amount)
    await table.end(winner="draw")
    fields = {field.name: field.value for field in table.public()[-1].embeds[0].fields}
    assert ("shaman" in fields["The party's deeds"], "shaman" in fields["Feats of the enemy"]) == (False, True)


async def test_a_win_with_no_opponent_has_no_degree(table):
    await table.start("zones: [{name: Gate, allies: Guards, enemies: Orcs, score: [0, 4]}]")
    await table.fill(table.gm, await table.press(table.gm, "Remove unit", await table.unit_page("Orcs")))
    await table.play_out()
    assert "the Gate without a fight" in all_public_text(table)
    assert "costly" not in all_public_text(table)


async def test_the_preview_promises_no_bonus_to_a_wave_that_opens_its_fight(table):
    wave = "\nreinforcements: [{name: Trolls, side: enemies, zone: Keep, round: 2}]"
    scenario = "zones: [{name: Keep, allies: Guards}]" + wave
    preview = await table.slash(table.gm, "battle setup", file=("b.yaml", scenario.encode()))
    assert "the enemies bring Trolls to Keep, opening a fight." in preview.text


async def test_undoing_a_reveal_does_not_repeat_it(table):
    await table.start()
    await table.tool("Reveal", secret="Sappers' tunnel")
    await table.slash(table.gm, "battle undo")
    assert "Sappers" not in all_public_text(table) + (await table.slash(table.mira, "battle log")).text


@pytest.mark.parametrize("example", ["siege", "forest", "field"])
def test_an_example_lasts_five_to_seven_rounds_and_needs_the_party(example):
    scenario, dice = read_scenario(example_text(example)), RandomDice(Random(1))
    results = [result(outline_from_start(scenario, dice).battle) for _ in range(300)]
    assert 5 <= sum(each["rounds"] for each in results) / 300 <= 7
    assert 0.55 < sum(each["winner"] == "enemies" for each in results) / 300 < 0.8
