"""The pictures in words, for screen readers."""

from collections.abc import Sequence

from bot.words.field import zone_state
from engine.view import View


def map_text(view: View) -> str:
    battle = view.battle
    zones = [
        f"{zone.name}: {zone_state(battle, zone)}" + ", the party is here" * bool(battle.groups_in(zone))
        for zone in battle.zones.values()
    ]
    return f"Map of the battle. {'; '.join(zones)}."


def tide_text(balances: Sequence[float]) -> str:
    leaders = ["allies" if lead > 0 else "enemies" if lead < 0 else "level" for lead in balances]
    changes = [f"round {n}, {side}" for n, side in enumerate(leaders, 1) if n == 1 or side != leaders[n - 2]]
    return f"Chart of who was ahead: {'; '.join(changes) or 'nobody'}."
