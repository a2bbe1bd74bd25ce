"""What a battle is about, how it stands, and how it came out."""

import re
from collections.abc import Iterable

from bot.words.signs import MARK
from bot.words.style import Style, count
from engine.goal import goal_outcome, rounds_fought
from engine.model import SIDES, Battle, Side, Unit
from engine.result import winner, worth_won
from engine.text import fold, listed

# “The Keep” takes an article, and “Elderhome” or “Helm's Gate” does not.
_COMMON_PLACE = re.compile(
    r"(?!the )([^']* )?(abbey|altar|barbican|beach|breach|bridge|camp|castle|chapel|citadel|city|courtyard|crossing"
    r"|docks|fort|ford|forest|fortress|gates?|gatehouse|grove|hall|harbou?r|hill|keep|line|market|mill|palace|pass"
    r"|port|ridge|river|road|sanctum|shrine|square|temple|tower|town|tree|village|walls?|woods?)"
)


def the(name: str, style: Style) -> str:
    return "the " * bool(_COMMON_PLACE.fullmatch(fold(name))) + style.text(name)


def places(names: Iterable[str], style: Style) -> str:
    return listed([the(name, style) for name in names])


def aim(hold: Iterable[str], take: Iterable[str], style: Style) -> str:
    """Empty with no goal."""
    to_hold, to_take = places(hold, style), places(take, style)
    if to_hold and to_take:
        return f"Hold {to_hold}, and take {to_take}"
    return f"Hold {to_hold}" if to_hold else f"Take {to_take}" if to_take else ""


def goal_text(battle: Battle, style: Style) -> str:
    hold, take = ([battle.zones[key].name for key in keys] for keys in (battle.goal.hold, battle.goal.take))
    return aim(hold, take, style) or "Win the most ground"


def round_text(battle: Battle) -> str:
    if battle.over:
        return f"over after round {battle.round - 1}"
    within_deadline = battle.ends_after is not None and battle.round <= battle.ends_after
    return f"round {battle.round} of {battle.ends_after}" if within_deadline else f"round {battle.round}"


def goal_line(battle: Battle, style: Style) -> str:
    return f"{goal_text(battle, style)} · {round_text(battle)}"


def verdict(battle: Battle) -> str:
    side = winner(battle)
    return "A draw" if side == "draw" else f"The {side} win"


def tally(battle: Battle) -> str:
    allies, enemies = worth_won(battle, "allies"), worth_won(battle, "enemies")
    what = "Zones" if all(zone.worth == 1 for zone in battle.zones.values()) else "Worth"
    how = "held" if any(zone.held_by for zone in battle.zones.values()) else "won"
    return f"{what} {how}: {MARK['allies']} allies {allies} · {MARK['enemies']} enemies {enemies}"


def goal_result(battle: Battle, style: Style) -> str:
    """Empty with no goal, or while the battle goes on."""
    outcome = goal_outcome(battle)
    if outcome is None:
        return ""
    where = places((battle.zones[key].name for key in outcome.zones), style)
    when = max(1, outcome.round)
    return {
        "lost": f"The allies lost {where} in round {when}",
        "held": f"The allies held {where} through round {when}",
        "taken": f"The allies took {where} in round {when}",
        "not_taken": f"The allies had not taken {where} by round {when}",
    }[outcome.how]


def result_lines(battle: Battle, style: Style) -> list[str]:
    """The goal, the cost and the length, for a battle that is over."""
    lines = [style.bold(f"{result}.")] if (result := goal_result(battle, style)) else [tally(battle)]
    if battle.named_winner:
        lines.append(f"The GM called it: {verdict(battle).lower()}.")
    elif not battle.goal and winner(battle) != "draw" and worth_won(battle, "allies") == worth_won(battle, "enemies"):
        lines.append("The ground was level, so it goes to the side that fought better.")
    lines += [cost for side in SIDES if (cost := _cost(battle, side))]
    return [*lines, f"It lasted {count(rounds_fought(battle), 'round')}."]


def _cost(battle: Battle, side: Side) -> str:
    units = [unit for unit in battle.units.values() if unit.side == side and unit.id > 0 and unit.arrives is None]
    if not units:
        return ""
    if all(unit.size for unit in units):
        people, left = sum(unit.size or 0 for unit in units), sum(_still_fighting(battle, unit) for unit in units)
        if left == people:
            return f"It cost the {side} none of their {people:,}."
        return f"It cost the {side} {'about ' * bool(left)}{people - left:,} of their {people:,}."
    beaten = sum(unit.beaten for unit in units)
    return f"It cost the {side} {beaten or 'none'} of their {count(len(units), 'unit')}."


def _still_fighting(battle: Battle, unit: Unit) -> int:
    if unit.beaten:
        return 0
    full = unit.full_strength * battle.hp_per_point
    return round((unit.size or 0) * unit.hp / full) if full else unit.people or 0
