"""Plays one recorded step of a table, and says what came of it without reference to any wording."""

import json

from engine.dice import PreparedDice
from tests.bot.support import labels
from tests.released import old_messages
from tests.released.support import SCENARIOS, plain

PEOPLE = ("gm", "mira", "tor")


def fix_dice(table):
    """Dice that do not depend on how many were thrown before."""
    table.dice.roll = PreparedDice(264).roll
    table.dice.die = lambda sides: min(sides, 4)


async def _drafts(table):
    return await table.bot.drafts.owned_by(table.guild.id, table.gm.id)


async def with_ids(table, shape):
    saved, drafts = await table.saved(), await _drafts(table)
    ids = {"battle": saved.id, "opened": saved.head.opened, "revision": saved.head.revision} if saved else {}
    return shape.format(**ids, draft=max((each.id for each in drafts), default=0))


async def _stored(table):
    saved = await table.saved()
    settings = json.dumps(plain(saved.settings) if saved else {})
    for name in PEOPLE:
        number = getattr(table, name).id
        settings = settings.replace(f'"{number}"', f'"{name}"').replace(str(number), f'"{name}"')
    drafts = [
        {key: getattr(each.draft, key) for key in ("form", "typed_yaml", "first_round", "outline_seed")}
        | {"valid": each.draft.scenario is not None}
        for each in sorted(await _drafts(table), key=lambda each: each.id)
    ]
    return {"round": saved and saved.battle.round, "settings": json.loads(settings), "drafts": plain(drafts)}


async def play(table, step):
    """Gives the reply, and the facts: the action that was logged, all else that is stored, and the kind of answer."""
    who, before, gone = getattr(table, step["by"]), await table.saved(), False
    private = not step.get("public")
    if "command" in step:
        options = dict(step["options"])
        if "file" in options:
            options["file"] = (options["file"], (SCENARIOS / options["file"]).read_bytes())
        reply = await table.slash(who, step["command"], **options)
    elif "submit" in step:
        target = await with_ids(table, step["submit"])
        reply = await old_messages.submit(table, who, target, step["answers"], private=private)
    else:
        target = await with_ids(table, step["press"])
        reply, gone = await old_messages.press(table, who, target, step.get("value"), private=private)
    if reply.private and "End it now" in labels(reply.message):  # ending early now asks first
        reply = await table.press(who, "End it now", reply)
    after = await table.saved()
    logged = after and (not before or (before.id, before.head.revision) != (after.id, after.head.revision))
    return reply, await _stored(table) | {
        "action": plain(after.head.record.action) if logged else None,
        "opens_form": reply.result.modal is not None,
        "offers_more": old_messages.offers_more(reply),
        "files": {each.filename: True for message in reply.private for each in message.attachments},
        "dismissed": gone,
    }
