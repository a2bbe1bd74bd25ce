"""What anyone may press."""

from bot.players.rallying import Rallying
from bot.players.reading import Reading
from bot.players.rolling import Rolling
from bot.routes.services import Services
from bot.session.router import Handler
from bot.ui.request import Request


class PlayerRoutes:
    def __init__(self, services: Services) -> None:
        self.rolling = Rolling(services.battles)
        self.rallying = Rallying(services.battles, services.forms)
        self.reading = Reading(services.battles, services.pace)
        self.routes: dict[str, Handler] = {
            "roll": self.rolling.press_roll,
            "roll_pick": self.rolling.pick_roll,
            "rally": self.rallying.press_rally,
            "rallied": self.rallying.submit_rally,
            "log": self.reading.show_log,
            "dismiss": Request.dismiss,
        }
