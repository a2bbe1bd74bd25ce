"""Writes tests/fixtures/format-N.sqlite, and beside it what every later release must read from it.

Run it once for each new format: python -m scripts.make_fixture
"""

import asyncio
import json
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import get_args

from bot.examples import EXAMPLES, example_text
from bot.history import Draft, TableSettings
from bot.session.next_entry import first_entry, next_entry, undo_entry
from bot.storage.backup import back_up
from bot.storage.battles import BattleStore
from bot.storage.codec import FORMAT
from bot.storage.database import Database
from bot.storage.drafts import DraftStore
from bot.storage.migrate import migrate
from engine import RuleError
from engine.actions import Action, End
from engine.dice import RandomDice
from engine.result import result
from engine.scenario.files import read_scenario
from engine.scenario.form import FormText
from tests.engine.support import random_action

FIXTURES = Path(__file__).parent.parent / "tests" / "fixtures"
GUILD, GM = 1000, 2000


def play(example, seed):
    """Random actions of kinds not yet seen, so that a short log covers many."""
    generator = Random(seed)
    dice, table = RandomDice(generator), TableSettings(GM)
    log = [first_entry(read_scenario(example_text(example)), table, "GM", dice)]
    for _ in range(400):
        with suppress(RuleError):
            entry = next_entry(log[-1], random_action(generator, log[-1].snapshot.battle), table, GM, "GM", dice)
            if kinds([entry]) - kinds(log):
                log.append(entry)
    log.append(undo_entry(log[-1], log[-1], log[-2], GM, "GM"))
    return [*log, next_entry(log[-1], End(), table, GM, "GM", dice)] if example == "ambush" else log


def kinds(log):
    return {type(each) for entry in log for each in (entry.record.action, *entry.record.events)}


async def write(url):
    database = Database(url)
    await migrate(database)
    store, expected, covered = BattleStore(database), {}, set()
    table = TableSettings(GM, (GM + 1,), {1: GM + 2}, {GM + 2: (3, 2)}, play_by_post=True, pin=True, outline_seed=7)
    for channel, example in enumerate(EXAMPLES, GUILD + 1):
        log = max((play(example, seed) for seed in range(30)), key=lambda log: len(kinds(log) - covered))
        covered |= kinds(log)
        saved = await store.create(GUILD, channel, example_text(example), table, log[0])
        for entry in log[1:]:
            saved = await store.append(saved, entry)
        expected[channel] = [result(entry.snapshot.battle) for entry in log]
    form = FormText("Gate: Guards vs Orcs +9", "Unfinished")
    await DraftStore(database).save(GUILD, GUILD + 1, GM, Draft("Unfinished", form, mistake="Line 1: too high."))
    await database.close()
    print("Actions not covered:", [kind.__name__ for kind in get_args(Action) if kind not in covered])
    return expected


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        source, target = f"sqlite:///{folder}/battles.db", FIXTURES / f"format-{FORMAT}.sqlite"
        results = asyncio.run(write(source))
        back_up(source, target)  # refuses to replace a fixture
    target.with_suffix(".json").write_text(json.dumps(results) + "\n")
