"""Finding and keeping a GM's drafts."""

from bot.history import Draft
from bot.storage.drafts import SavedDraft
from bot.ui.ask import Ask
from engine.errors import RuleError


async def own_drafts(ask: Ask) -> list[SavedDraft]:
    return await ask.bot.drafts.owned_by(ask.guild_id, ask.user_id)


async def find_draft(ask: Ask, draft_id: int | None) -> SavedDraft:
    """By id, or else the asker's latest in this channel."""
    for saved in await own_drafts(ask):
        if saved.id == draft_id or (draft_id is None and saved.channel_id == ask.channel_id):
            return saved
    if draft_id is None:
        raise RuleError("You have no draft in this channel. Use /battle setup to make or resume one.")
    raise RuleError("That draft has been started or cancelled. Use /battle setup for a new one.")


def scenario_of(saved: SavedDraft) -> str:
    if saved.draft.scenario is None:
        raise RuleError(
            f"The draft still has a mistake. {saved.draft.mistake} Use /battle setup to resume and edit it."
        )
    return saved.draft.scenario


async def keep_draft(ask: Ask, draft: Draft, draft_id: int = 0) -> SavedDraft:
    return await ask.bot.drafts.save(ask.guild_id, ask.channel_id, ask.user_id, draft, draft_id)
