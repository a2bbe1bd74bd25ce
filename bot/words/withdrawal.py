"""What withdrawing would cost, for whoever has to decide."""

from engine.model import OTHER, Battle, Side, Zone
from engine.prospects import withdrawal_cost
from engine.systems import system_of


def cost_of_withdrawing(battle: Battle, zone: Zone, side: Side) -> str:
    """With no users' text in it."""
    cost = withdrawal_cost(battle, zone, side)
    forfeits = side == "allies" and zone.id in battle.goal.hold
    ground = "That loses the whole battle." if forfeits else f"The {OTHER[side]} win it."
    if not system_of(battle).joining_gives_bonus:
        return f"{ground} The {side} leave with no further loss."
    abandoned = " Broken units are lost." * bool(cost.abandoned)
    return f"{ground} The {side} lose {cost.casualties}%, and bring +{cost.bonus} onward.{abandoned}"
