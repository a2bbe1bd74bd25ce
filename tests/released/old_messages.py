"""Buttons, selects and forms that an earlier release left in Discord, whatever today's bot would draw."""

from unittest.mock import patch

import discord
from discord import ui

from tests.bot.support import controls


def _view(item):
    view = ui.View(timeout=None).add_item(item)
    view.stop()
    return view


async def _post(table, item):
    return await table.bot.get_partial_messageable(table.channel.id).send("From before the upgrade.", view=_view(item))


async def _answered_with(table, who, respond, *, private=False):
    """Only an interaction can bring up a form or a private message, so answer one in the earlier release's place."""
    message = await _leave(table, who, ui.Button(label="Open", custom_id="earlier-release"), private=private)

    async def earlier_release(interaction):
        await respond(interaction.response)

    with patch.object(table.bot, "on_interaction", earlier_release):
        return await who.click(message, label="Open")


async def _leave(table, who, item, *, private):
    if not private:
        return await _post(table, item)

    async def respond(response):
        await response.send_message("From before the upgrade.", view=_view(item), ephemeral=True)

    return (await _answered_with(table, who, respond)).response


async def press(table, who, custom_id, value=None, *, private=False):
    """Press a button, or with `value` choose in a select. Gives the reply, and whether the old message is gone."""
    if value is None:
        message = await _leave(table, who, ui.Button(label="Old", custom_id=custom_id), private=private)
        reply = await table.act(who, who.click(message, custom_id=custom_id))
    else:
        select = ui.Select(custom_id=custom_id, options=[discord.SelectOption(label=value)])
        message = await _leave(table, who, select, private=private)
        reply = await table.act(who, who.select(message, [value], custom_id=custom_id))
    return reply, message.id not in {each.id for each in table.channel.history(viewer=who)}


def _field(key, answer):
    if isinstance(answer, str):
        return ui.TextInput(custom_id=key, required=False, style=discord.TextStyle.paragraph)
    if isinstance(answer, dict):
        return ui.UserSelect(custom_id=key, required=False, min_values=0, max_values=10)
    options = [discord.SelectOption(label=value) for value in answer or ["not chosen"]]
    return ui.Select(custom_id=key, options=options, required=False, min_values=0, max_values=len(options))


async def submit(table, who, custom_id, answers, *, private=False):
    """An answer is typed text, a list of chosen values, or {"people": names}."""
    modal = ui.Modal(title="From before the upgrade", custom_id=custom_id, timeout=None)
    for key, answer in answers.items():
        modal.add_item(ui.Label(text=key, component=_field(key, answer)))
    modal.stop()
    shown = await _answered_with(table, who, lambda response: response.send_modal(modal), private=private)
    values = {
        key: [getattr(table, name) for name in answer["people"]] if isinstance(answer, dict) else answer
        for key, answer in answers.items()
    }
    return await table.act(who, who.submit_modal(shown, values))


def offers_more(reply):
    """Whether the answer has controls of its own, which a plain refusal has not."""
    return any(control.custom_id for message in reply.private for control in controls(message))
