"""What withdrawing would cost, for whoever has to decide."""

from engine.model import OTHER, Battle, Side, Zone
from engine.prospects import withdrawal_cost
from engine.systems import system_of


def cost_of_withdrawing(battle: Battle, zone: Zone, side: Side) -> str:
    """One sentence, with no users' text in it."""
    cost = withdrawal_cost(battle, zone, side)
    if not system_of(battle).joining_gives_bonus:
        return f"The {OTHER[side]} win it at once. The {side} leave with no further loss."
    abandoned = " Broken units are lost." * bool(cost.abandoned)
    return f"The {OTHER[side]} win it. The {side} lose {cost.casualties}%, and bring +{cost.bonus} onward.{abandoned}"
