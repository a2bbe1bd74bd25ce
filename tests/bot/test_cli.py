import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PIL import Image

from bot.cli import main
from bot.examples import example_text
from bot.settings import Settings, read_settings
from scripts.make_fixture import FIXTURES
from tests.engine.support import CASES

TWELVE = str(CASES / "twelve-zones.yaml")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def printed(capsys):
    def run(*arguments):
        assert main(arguments) == 0
        return capsys.readouterr().out

    return run


def test_simulate_with_a_dice_file_gives_the_known_result(printed):
    found = json.loads(printed("simulate", TWELVE, "--dice", str(CASES / "twelve-zones.dice.json"), "--json"))
    expected = json.loads((CASES / "twelve-zones.result.json").read_text())
    assert (found["winner"], found["rounds"], found["zones"]) == (
        expected["winner"],
        expected["rounds"],
        expected["zones"],
    )


def test_simulate_tells_each_round_and_a_seed_repeats_it(printed):
    account = printed("simulate", TWELVE, "--seed", "4")
    rounds = json.loads(printed("simulate", TWELVE, "--seed", "4", "--json"))["rounds"]
    assert all(f"Round {number} · " in account for number in range(1, rounds + 1))
    assert account == printed("simulate", TWELVE, "--seed", "4") != printed("simulate", TWELVE, "--seed", "5")


def test_a_seed_repeats_a_forecast_on_any_number_of_cores(printed, monkeypatch):
    command = ("forecast", TWELVE, "--runs", "3000", "--seed", "1", "--json")
    found = json.loads(printed(*command))
    assert found["runs"] == 3000
    assert sum(found["winner"].values()) == pytest.approx(1)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)
    assert json.loads(printed(*command)) == found


def test_map_writes_a_picture(printed):
    printed("map", TWELVE, "-o", "field.png")
    assert Image.open("field.png").format == "PNG"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "absent.yaml"], "absent.yaml: No such file"),
        (["simulate", "."], ".: "),
        (["simulate", "broken.yaml"], "broken.yaml: Line 1"),
        (["simulate", TWELVE, "--dice", "short.json"], "round 1"),
        (["simulate", TWELVE, "--seed", "x"], "--seed"),
        (["forecast", TWELVE, "--runs", "0"], "--runs"),
        (["forecast", "quick.yaml"], "quick"),
        (["map", TWELVE, "-o", "field.jpg"], ".png"),
        (["map", TWELVE, "-o", "absent/field.png"], "No such file"),
        (["run"], "There is no Discord token. Open https://discord.com/developers/applications"),
        (["fight"], "invalid choice"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(tmp_path, capsys, arguments, cause):
    files = {"broken.yaml": "zones: [{nam: Gate}]", "short.json": '{"zones": {}}', "quick.yaml": example_text("ambush")}
    for name, text in files.items():
        (tmp_path / name).write_text(text, "utf-8")
    assert main(arguments) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


def test_backup_copies_the_database_that_the_settings_name(printed, tmp_path):
    (tmp_path / "live.db").write_bytes((FIXTURES / "format-1.sqlite").read_bytes())
    (tmp_path / ".env").write_text("DATABASE_URL=sqlite:///live.db")
    printed("backup", "copy.db")
    with closing(sqlite3.connect("live.db")) as live, closing(sqlite3.connect("copy.db")) as copy:
        assert list(copy.iterdump()) == list(live.iterdump())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("token", ["a.b", " a.b ", '"a.b"', "“a.b”", "Bot a.b"])
def test_settings_as_people_save_them(tmp_path, encoding, token):
    (tmp_path / ".env").write_bytes(
        f"discord_token={token}\r\n\r\nSHARD_COUNT=4\r\nSHARD_IDS=0, 1\r\nLOG_LEVEL=".encode(encoding)
    )
    settings = read_settings()
    assert (settings.discord_token.get_secret_value(), settings.shard_ids, settings.log_level) == (
        "a.b",
        [0, 1],
        "INFO",
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("SHARD_IDS=1", "SHARD_IDS must be"),
        ("SHARD_COUNT=two", "SHARD_COUNT"),
        ("DATABASE_URL=mysql://a:hush@b", "DATABASE_URL"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_repeated(tmp_path, capsys, line, cause):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN=hush\n{line}")
    assert main(["backup", "copy.db"]) == 2
    error = capsys.readouterr().err
    assert cause in error
    assert "hush" not in error


def test_the_example_settings_explain_every_setting():
    example = (CASES.parent.parent / ".env.example").read_text("utf-8")
    assert all(f"{name.upper()}=" in example for name in Settings.model_fields)


def test_the_real_bot_loads_neither_the_simulator_nor_the_drawing_library():
    program = "import sys, bot.run; print(sorted({'simcord', 'PIL'} & sys.modules.keys()))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
