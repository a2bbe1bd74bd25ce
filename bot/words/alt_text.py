"""The pictures in words, for screen readers."""

from collections.abc import Sequence

from bot.words.field import zone_state
from engine.model import Battle, Column, Group, Zone
from engine.routes import arrival_round
from engine.text import listed
from engine.view import View


def map_text(view: View) -> str:
    battle = view.battle
    zones = "; ".join(_zone_text(battle, zone) for zone in battle.zones.values())
    if battle.over or battle.ended:
        return f"Map of the battle at its end. {zones}."
    marchers: list[Column | Group] = [*battle.groups.values(), *(each for _, each in sorted(battle.columns.items()))]
    return f"Map of the battle in round {battle.round}. {zones}." + "".join(_march(battle, each) for each in marchers)


def _zone_text(battle: Battle, zone: Zone) -> str:
    facts = [zone_state(battle, zone)]
    facts += [f"held by the {zone.held_by}"] * bool(zone.held_by and "held by" not in facts[0])
    facts += ["the goal is to hold it"] * (zone.id in battle.goal.hold)
    facts += ["the goal is to take it"] * (zone.id in battle.goal.take)
    facts += ["the party is here"] * bool(battle.groups_in(zone))
    return f"{zone.name}: {', '.join(facts)}"


def _march(battle: Battle, marcher: Column | Group) -> str:
    if marcher.destination is None or marcher.destination == marcher.zone:
        return ""
    who = marcher.name if isinstance(marcher, Group) else listed([battle.units[key].name for key in marcher.units])
    where = battle.zones[marcher.destination].name
    return f" {who} will reach {where} at the end of round {arrival_round(battle, marcher)}."


def tide_text(balances: Sequence[float]) -> str:
    leaders = ["allies" if lead > 0 else "enemies" if lead < 0 else "level" for lead in balances]
    changes = [f"round {n}, {side}" for n, side in enumerate(leaders, 1) if n == 1 or side != leaders[n - 2]]
    return f"Chart of who was ahead: {'; '.join(changes) or 'nobody'}."
