import time

import pytest
from simcord.backend.serializers import guild_create_payload
from sqlalchemy import func, select

from bot.storage import schema
from bot.storage.departures import GRACE_SECONDS

pytestmark = pytest.mark.storage
LATER = GRACE_SECONDS + 60


async def rows(table):
    async with table.bot.database.reading() as connection:
        kinds = (schema.battles, schema.entries, schema.drafts)
        return [await connection.scalar(select(func.count()).select_from(each)) for each in kinds]


async def sweep(table, seconds_from_now):
    await table.bot.get_cog("HousekeepingCog").sweep(int(time.time()) + seconds_from_now)


@pytest.fixture(autouse=True)
async def _a_battle_and_a_draft(table):
    await table.slash(table.mira, "battle setup", example="forest")
    await table.start("ambush")


async def test_only_the_gm_deletes_a_battle_and_only_when_sure(table):
    assert "Only this battle's GM" in (await table.slash(table.mira, "battle delete")).text
    await table.press(table.gm, "Keep it", await table.slash(table.gm, "battle delete"))
    assert await rows(table) == [1, 1, 1]
    await table.press(table.gm, "Delete for good", await table.slash(table.gm, "battle delete"))
    assert await rows(table) == [0, 0, 1]
    assert [each.content for each in table.public()] == ["Gail deleted the battle **Ambush at the Ford**."]
    assert "no battle in this channel" in (await table.slash(table.gm, "battle undo")).text


async def test_an_old_question_cannot_delete_the_next_battle(table):
    first, second = [await table.slash(table.gm, "battle delete") for _ in range(2)]
    await table.press(table.gm, "Delete for good", first)
    await table.start("siege")
    assert "nothing changed" in (await table.press(table.gm, "Delete for good", second)).text
    assert await rows(table) == [1, 1, 1]


async def test_a_servers_data_goes_thirty_days_after_it_removes_the_bot(table):
    other = table.env.create_guild()
    await other.add_member(table.env.create_user("Ann")).slash(
        other.create_text_channel("x"), "battle setup", example="siege"
    )
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()
    await sweep(table, GRACE_SECONDS - 60)
    assert await rows(table) == [1, 1, 2]
    await sweep(table, LATER)
    assert await rows(table) == [0, 0, 1]


async def test_an_outage_is_never_taken_for_a_removal(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    await table.env.settle()
    for seconds in (0, LATER, 2 * LATER):
        await sweep(table, seconds)
    assert await rows(table) == [1, 1, 1]


async def test_nothing_goes_unless_discord_confirms_the_removal(table):
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()
    table.env.inject_error("GET", "/guilds/*", status=503)
    await sweep(table, LATER)
    assert await rows(table) == [1, 1, 1]


async def test_a_server_that_takes_the_bot_back_keeps_its_data(table):
    backend = table.env.backend
    backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.env.settle()
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[table.guild.id]))
    await table.env.settle()
    await sweep(table, LATER)
    assert await rows(table) == [1, 1, 1]


async def test_a_removal_while_the_bot_was_stopped_counts_from_when_it_is_noticed(table):
    del table.env.backend.guilds[table.guild.id]
    await table.restart()
    await sweep(table, 0)
    await sweep(table, GRACE_SECONDS - 60)
    assert await rows(table) == [1, 1, 1]
    await sweep(table, LATER)
    assert await rows(table) == [0, 0, 0]
