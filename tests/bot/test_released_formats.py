"""Every database that a release has written opens whole. Never regenerate a fixture to make these pass."""

import json
import shutil
from unittest.mock import patch

import pytest

from bot.history import TableSettings
from bot.storage.codec import FORMAT
from engine.result import result
from scripts.make_fixture import FIXTURES, GM, GUILD


@pytest.fixture(params=range(1, FORMAT + 1))
def stored(request):
    return FIXTURES / f"format-{request.param}.sqlite"


@pytest.fixture
def database_url(stored, tmp_path):
    return f"sqlite:///{shutil.copy(stored, tmp_path)}"


def holds(new, old):
    """A result may gain keys."""
    return all(holds(new[key], old[key]) for key in old) if isinstance(old, dict) else new == old


async def test_every_entry_and_setting_is_read_as_it_was_written(table, stored):
    store = table.bot.battles
    for channel, results in json.loads(stored.with_suffix(".json").read_text()).items():
        saved = await store.latest(int(channel))
        assert saved.head.revision == len(results)
        assert saved.settings == TableSettings(GM, (GM + 1,), {1: GM + 2}, {GM + 2: (3, 2)}, True, True, outline_seed=7)
        for revision, expected in enumerate(results, 1):
            assert holds(result((await store.entry(saved, revision)).snapshot.battle), expected)
    (found,) = await table.bot.drafts.owned_by(GUILD, GM)
    assert found.draft.form.zones == "Gate: Guards vs Orcs +9"


async def test_each_battle_can_be_read_undone_and_played_on(table, stored):
    def with_id(number, make):
        with patch.object(table.env.backend, "snowflake", return_value=number):
            return make("old")

    table.guild = table.env.create_guild(id=GUILD)
    table.gm = table.guild.add_member(with_id(GM, table.env.create_user))
    for channel in json.loads(stored.with_suffix(".json").read_text()):
        table.channel = with_id(int(channel), table.guild.create_text_channel)
        before = await table.revision()
        await table.slash(table.gm, "battle status")
        assert "Log · page" in (await table.slash(table.gm, "battle log")).text
        assert table.file((await table.slash(table.gm, "battle export")).message, "report.md").startswith(b"# ")
        await table.slash(table.gm, "battle undo")
        await table.slash(table.gm, "battle end")
        assert await table.revision() == before + 2
        assert "is over" in table.public()[-1].content
