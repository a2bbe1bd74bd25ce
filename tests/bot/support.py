"""A table in a simulated server, played as people play it: by labels, with forms' defaults left in place."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

import discord

from bot.client import create_bot
from bot.ui.controls import length
from engine.dice import RandomDice
from tests.engine.support import CASES


class LoadedDice(RandomDice):
    """Seeded dice; `by_name` fixes the faces for a zone or unit."""

    def __init__(self, seed=1):
        super().__init__(Random(seed))
        self.by_name = {}

    def roll(self, kind, subject, round_number):
        return self.by_name.get(subject.name) or super().roll(kind, subject, round_number)


def controls(message):
    return [control for row in message.components for control in row.children]


def labels(message):
    return [control.label for control in controls(message) if isinstance(control, discord.Button)]


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, *(f"{f.name}\n{f.value}" for f in embed.fields), embed.footer.text]
    return "\n".join(part for part in parts if part)


def assert_fits_discord(message):
    assert length(message.content) <= 2000
    assert message.content or message.flags.ephemeral, "a public message needs plain content"
    for embed in message.embeds:
        assert length(text_of(message)) - length(message.content) - 2 * len(embed.fields) - 3 <= 6000
        assert len(embed.fields) <= 25
        assert length(embed.title or "") <= 256
        assert length(embed.description or "") <= 4096
        assert all(0 < length(field.name) <= 256 and 0 < length(field.value) <= 1024 for field in embed.fields)
    assert len(message.components) <= 5
    for control in controls(message):
        assert len(control.custom_id) <= 100
        assert length(getattr(control, "label", "")) <= 80
        assert len(getattr(control, "options", [])) <= 25
    assert all(each.size < 10 * 2**20 and length(each.description or "") <= 1024 for each in message.attachments)


@dataclass
class Reply:
    """What the person who acted can now see in private."""

    result: object
    private: list

    @property
    def message(self):
        return self.private[-1]

    @property
    def text(self):
        return "\n".join(map(text_of, self.private))

    @property
    def parts(self):
        return {each["component"]["custom_id"]: each["component"] for each in self.result.modal["components"]}


class Table:
    def __init__(self, env, url, dice):
        self.env, self.url, self.dice = env, url, dice
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("campaign")
        self.gm, self.mira, self.tor = (
            self.guild.add_member(env.create_user(name)) for name in ("Gail", "Mira", "Tor")
        )

    @property
    def bot(self):
        return self.env.bot

    def public(self):
        return [each for each in self.channel.history() if not each.flags.ephemeral and not each.is_system()]

    @property
    def board(self):
        return [message for message in self.public() if message.components][-1]

    @property
    def shown(self):
        return text_of(self.board)

    async def saved(self):
        return await self.bot.battles.latest(self.channel.id)

    async def revision(self):
        return (await self.saved()).head.revision

    def file(self, message, name):
        return self.env.backend.cdn.get(next(each.url for each in message.attachments if each.filename == name))

    async def act(self, who, doing, answered=True):
        def private():
            messages = self.channel.history(viewer=who)
            shown = [each for each in messages if each.flags.ephemeral and not each.flags.loading]
            return {(each.id, each.edited_at, text_of(each), *labels(each)): each for each in shown}

        before, requests = private(), len(self.env.http_requests)
        result = await doing
        if answered:
            assert result.acknowledged
            assert self.env.http_requests[requests].path.endswith("/callback"), "the acknowledgement comes first"
            assert not [each for each in self.channel.history() if each.flags.loading], "left thinking"
        for message in self.channel.history()[-4:]:
            assert message.flags.loading or message.is_system() or not assert_fits_discord(message)
        return Reply(result, [message for key, message in private().items() if key not in before])

    async def slash(self, who, command, /, **options):
        return await self.act(who, who.slash(self.channel, command, **options))

    async def press(self, who, label, on=None, answered=True):
        message = on.message if isinstance(on, Reply) else on or self.board
        return await self.act(who, who.click(message, label=label), answered)

    async def pick(self, who, placeholder, label, on=None):
        message = on.message if on else self.board
        selects = [each for each in controls(message) if getattr(each, "placeholder", "").startswith(placeholder)]
        select, option = next((each, o) for each in selects for o in each.options if o.label == label)
        return await self.act(who, who.select(message, [option.value], custom_id=select.custom_id))

    async def fill(self, who, form, /, **answers):
        values = {}
        for key, part in form.parts.items():
            options = {option["label"]: option for option in part.get("options", [])}
            if key in answers and options:
                chosen = answers[key] if isinstance(answers[key], list) else [answers[key]]
                values[key] = [options[label]["value"] for label in chosen]
            elif key in answers:
                values[key] = answers[key]
            elif default := part.get("value") or [each["value"] for each in options.values() if each.get("default")]:
                values[key] = default
        assert answers.keys() <= values.keys()
        return await self.act(who, who.submit_modal(form.result, values))

    async def panel(self, *path):
        reply = await self.press(self.gm, "GM")
        for label in path:
            for page in ("Field…", "Story…", "Table…"):
                if label not in labels(reply.message):
                    reply = await self.press(self.gm, page, await self.press(self.gm, "GM"))
            reply = await self.press(self.gm, label, reply)
        return reply

    async def tool(self, *path, **answers):
        return await self.fill(self.gm, await self.panel(*path), **answers)

    async def start(self, scenario="harrowmere"):
        """A file in tests/cases, a bundled example, or YAML."""
        if ":" not in scenario and (file := CASES / f"{scenario}.yaml").exists():
            scenario = file.read_text("utf-8")
        options = {"file": ("battle.yaml", scenario.encode())} if ":" in scenario else {"example": scenario}
        await self.press(self.gm, "Start", await self.slash(self.gm, "battle setup", **options))

    async def next_round(self, count=1):
        for _ in range(count):
            await self.press(self.gm, "Next round")

    async def play_out(self):
        for _ in range(60):
            if "Finish" in labels(self.board):
                await self.press(self.gm, "Finish")
                return self.public()[-1]
            await self.next_round()
        raise AssertionError("the battle did not end")

    async def restart(self):
        old, new = self.bot, create_bot(self.url, dice=self.dice)
        await self.env.restart_bot(new)
        await old.database.close()

    async def race(self, *presses):
        """Hold each press just before the channel's lock, then let all go at once, in order."""
        gate, lock = asyncio.Event(), self.bot.services.battles.channel_lock

        @asynccontextmanager
        async def held(channel_id):
            await self.env.external_wait(gate.wait(), reason="the other presses")
            async with lock(channel_id):
                yield

        self.bot.services.battles.channel_lock = held
        results = [await press for press in presses]
        del self.bot.services.battles.channel_lock
        gate.set()
        await self.env.settle()
        return [
            " ".join(each.content for each in [*r.followups, r.response] if each and each.ephemeral) for r in results
        ]
