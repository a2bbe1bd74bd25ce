"""What anyone may read in private: the log and the help."""

from bot.jobs import story
from bot.jobs.upload import Upload
from bot.table.seat import look
from bot.ui.ask import Ask
from bot.ui.controls import Button, custom_id
from bot.ui.message import SLATE, Message, page_message
from bot.ui.routing import route
from bot.words.help import help_page
from bot.words.page import Page
from bot.workers import CLERK


@route("log")
async def show_log(ask: Ask, battle_id: int | None = None, view: str = "page", number: int = 0) -> None:
    """`view` is spread, download, or any other word for a page; page 0 is the last."""
    saved = await look(ask, battle_id)
    ask.bot.pace(ask.user_id)
    steps = await ask.bot.battles.packed_steps(saved)

    def button(label: str, then: str, page: int = 0, *, disabled: bool = False) -> Button:
        return Button(label, custom_id("log", saved.id, then, page), disabled=disabled)

    if view == "download":
        text = await CLERK.run(story.log_text, steps)
        await ask.tell(Message("The whole log.", uploads=[Upload("log.txt", text.encode())]))
    elif view == "spread":
        spread = await CLERK.run(story.spread, steps)
        await ask.show(page_message(lambda style: spread, SLATE, [[button("Back to the log", "page")]]))
    else:
        lines, number, pages = await CLERK.run(story.log_page, steps, number)
        first, last = number == 1, number == pages
        turn = [
            button("First", "first", 1, disabled=first),
            button("Earlier", "earlier", number - 1, disabled=first),
            button("Later", "later", number + 1, disabled=last),
            button("Last", "last", disabled=last),
        ]
        rows = [turn * (pages > 1), [button("Spread of the dice", "spread"), button("Download", "download")]]
        page = Page(f"Log · page {number} of {pages}", lines, headline="Every roll, and who made it.")
        await ask.show(page_message(lambda style: page, SLATE, rows))


async def show_help(ask: Ask) -> None:
    await ask.acknowledge()
    saved = await ask.bot.battles.latest(ask.channel_id)
    live = saved if saved and not saved.battle.ended else None
    page = help_page(live.battle.rules, gm=live.table.run_by(ask.user_id)) if live else help_page(None, gm=False)
    await ask.tell(page_message(lambda style: page, SLATE))
