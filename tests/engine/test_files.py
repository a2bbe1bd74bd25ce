import json

import pytest

from engine import RuleError
from engine.scenario.files import read_dice, read_scenario, write_scenario

CLEAN = """name: Siège
zones:
  - name: Gate
    allies: Guard
    enemies: [Orcs, Ogres]
    matchup: -1
    modifiers:
      - {name: Holes, value: 1, until_won: Market}
  - name: Market
    party: true
    enemies: Druids
"""


@pytest.mark.parametrize(
    "messy",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("name:", "Name:")
        .replace("zones", "ZONES")
        .replace("true", "True")
        .replace("matchup", "Match-up"),
        CLEAN + "    allies:\n    modifiers:\nreinforcements:\n",
        *(CLEAN.replace("value: 1", f"value: {one}") for one in ("+1", '"+1"', "“+1”", "1.0")),
        *(CLEAN.replace("-1", one) for one in ("−1", "–1", "'-1'")),
        CLEAN.replace("Guard", "“Guard”").replace("until_won: Market", "until_won: ' market '"),
        CLEAN.replace("  - name", "  – name"),
        CLEAN.replace("  ", "\xa0\xa0"),
        f"---\n{CLEAN}...\n",
        f"```yaml\r\n{CLEAN}```",
    ],
)
def test_a_file_as_people_save_it(messy):
    assert read_scenario(messy) == read_scenario(CLEAN)


@pytest.mark.parametrize(
    "name", ["No", "1:30", "007", "null", "true", "1e3", "~", "@everyone", "🐉 *x*", "“q”", "a: b #c"]
)
def test_a_name_stays_text_through_json_and_export(name):
    scenario = read_scenario(json.dumps({"name": name, "zones": [{"name": name, "allies": name, "enemies": "B"}]}))
    assert (scenario.name, scenario.zones[0].name, scenario.zones[0].allies[0].name) == (name,) * 3
    assert read_scenario(write_scenario(scenario)) == scenario


def test_unquoted_names_that_yaml_would_convert_stay_text():
    zone = read_scenario("zones: [{name: No, allies: 007, enemies: [1:30]}]").zones[0]
    assert (zone.name, zone.allies[0].name, zone.enemies[0].name) == ("No", "007", "1:30")


LATE = "reinforcements: [{name: R, side: allies, zone: Gate, round: 101}]"
STRONG = "rules: strength\nzones: [{name: Z, allies: {name: A, strength: %s}, enemies: {name: B, strength: 5}}]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CLEAN.replace("matchup", "matchpu"),
            "Line 6: “matchpu” is not a key of a zone. The nearest valid key is “matchup”",
        ),
        (CLEAN.replace("    allies", "\tallies"), "Line 4: this is indented with a tab"),
        (CLEAN + "    Enemies: X\n", "Line 12: “enemies” is repeated from line 11"),
        (CLEAN.replace("-1", "9"), "Line 6: A match-up must be from"),
        (CLEAN.replace("until_won: Market", "until_won: Markt"), "Line 8: .*Did you mean “Market”"),
        (CLEAN.replace("Ogres]", "Ogres"), "Line 6: this is not YAML"),
        (CLEAN + LATE, "Line 12: A reinforcement's round must be from 1 to 100"),
        (CLEAN + "hp_per_point: 101", "from 1 to 100"),
        (STRONG % 1_000_001, "from 1 to 1,000,000"),
        (STRONG % 5 + "reinforcements: [{name: R, side: allies, zone: Z, round: 2, strength: 101}]", "limit is 100"),
        (f"zones: [{{name: Z, allies: A, enemies: [{'B, ' * 300}]}}]", "can have 300 units"),
        ("a: &a [x]\nb: *a", "not allowed"),
        ("zones: " + "[" * 50 + "]" * 50, "nested over 10"),
        ("zones: " + "[" * 100_000, "Line 1: .*nest"),
        ("x" * (128 * 1024 + 1), "128 KiB"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not Unicode text"),
        (CLEAN.encode("cp1252"), "Save it as plain text, in UTF-8"),
        ("Dear diary", "not a scenario"),
        ("", "not a scenario"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_file_names_its_line_and_cause(text, message):
    with pytest.raises(RuleError, match=message):
        read_scenario(text)


def test_a_dice_file_with_an_unknown_key_is_refused():
    with pytest.raises(RuleError, match="Did you mean “zones”"):
        read_dice('{"zone": {"Gate": [11]}}')
