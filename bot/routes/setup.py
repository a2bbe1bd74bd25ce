"""What the GM presses to prepare a battle, to see ahead, and to take it away."""

from bot.routes.services import Services
from bot.session.router import Handler
from bot.setup.drafting import Drafting
from bot.setup.exports import Exports
from bot.setup.foresight import Foresight
from bot.setup.matchup import MatchupHelp
from bot.setup.starting import Starting


class SetupRoutes:
    def __init__(self, services: Services) -> None:
        self.drafting = Drafting(services.battles, services.drafts, services.forms, services.pace)
        self.starting = Starting(services.battles, services.drafts)
        self.foresight = Foresight(services.battles, services.drafts, services.pace)
        self.exports = Exports(services.battles, services.drafts, services.pace)
        self.matchup = MatchupHelp(services.forms)
        self.routes: dict[str, Handler] = {
            "draft": self.drafting.resume,
            "edit_draft": self.drafting.edit_draft,
            "typed_lines": self.drafting.submit_lines,
            "typed_yaml": self.drafting.submit_yaml,
            "cancel_draft": self.drafting.cancel,
            "first_round": self.drafting.ask_first_round,
            "typed_round": self.drafting.submit_first_round,
            "start": self.starting.start,
            "forecast": self.foresight.forecast,
            "outline": self.foresight.outline,
            "outline_dice": self.foresight.use_outline_dice,
            "export": self.exports.export,
            "matchup": self.matchup.open_help,
            "matched": self.matchup.suggest,
        }
