"""The outline and the forecast in words. Both are for the GM alone."""

from collections import defaultdict
from itertools import groupby

from bot.words.events import tell_all
from bot.words.field import standings, zone_fate
from bot.words.goal import goal_result, tally, verdict
from bot.words.odds import margin_text, percent
from bot.words.page import Page
from bot.words.style import Style, count
from engine import events as ev
from engine.forecast import PARTY_ROUNDS, FightForecast, Forecast, quantile
from engine.outline import Outline

_GRID_LETTERS = 24  # as many as fit a phone, beside the zone's number
_GRID_KEY = "Rows are zones, columns are rounds. Allies first. A: the allies win, E: the enemies, X: nobody."


def outline_page(outline: Outline, style: Style, *, dice: bool = False) -> Page:
    battle = outline.battle
    page = Page(f"{style.text(battle.name)} · outline", headline="If the party stays away.")
    page.lead = [
        style.bold(f"{verdict(battle)} after round {battle.round - 1}."),
        goal_result(battle, style) or tally(battle),
    ]
    for number, events in groupby(outline.events, key=lambda event: event.round):
        happened = [event for event in events if not isinstance(event, ev.BattleChanged)]
        lines = tell_all((e for e in happened if dice or not isinstance(e, ev.RollEvent | ev.Ordered)), style)
        scores = [line for e in happened if isinstance(e, ev.RoundEnded) for line in standings(e, battle, style)]
        page.add(f"Round {number}", lines + scores or ["Columns are on the march."])
    return page


def grid_page(outline: Outline, style: Style) -> Page:
    battle = outline.battle
    page = Page(f"{style.text(battle.name)} · outline by zone", footer=_GRID_KEY)
    page.headline = "If the party stays away."
    cells: dict[int, dict[int, str]] = defaultdict(dict)
    for event in outline.events:
        if isinstance(event, ev.RoundEnded):
            for zone_id, allies, enemies in event.standings:
                cells[event.round][zone_id] = f"{allies}-{enemies}"
        elif isinstance(event, ev.Decided):
            cells[event.round][event.zone.id] = (event.winner or "x")[0].upper()
    numbers = {key: number for number, key in enumerate(battle.zones, 1)}
    for key, zone in battle.zones.items():
        fate = zone_fate(battle, zone)
        page.lead.append(f"{style.bold(f'{numbers[key]} · {style.text(zone.name)}')}: {fate}")
    tick = "`" if style.strong else ""
    width = 1 + max(map(len, [f"R{battle.round - 1}", *(cell for row in cells.values() for cell in row.values())]))
    across = _GRID_LETTERS // width
    for first in range(outline.first_round, battle.round, across):
        rounds = range(first, min(first + across, battle.round))
        rows = [("Zone", [f"R{number}" for number in rounds])]
        for key in battle.zones:
            if any(key in cells[number] for number in rounds):
                rows.append((str(numbers[key]), [cells[number].get(key, "·") for number in rounds]))
        lines = [f"{tick}{label:<4}{''.join(cell.rjust(width) for cell in row)}{tick}" for label, row in rows]
        page.add(f"Rounds {first}–{rounds[-1]}" if len(rounds) > 1 else f"Round {first}", lines)
    return page


def chances_text(forecast: Forecast) -> str:
    allies, enemies, draw = (percent(forecast.chance(side)) for side in ("allies", "enemies", "draw"))
    return f"Allies {allies} · enemies {enemies} · draw {draw}"


def forecast_page(forecast: Forecast, style: Style) -> Page:
    runs, ends = forecast.tally.runs, forecast.tally.last_rounds
    page = Page(f"{style.text(forecast.battle.name)} · forecast")
    page.headline = f"If the party stays away: {chances_text(forecast).lower()}."
    early, likely, late = (quantile(ends, share) for share in (0.1, 0.5, 0.9))
    spread = f" (4 battles in 5 end in rounds {early} to {late})" if early != late else ""
    page.lead = [
        "If the party stays away:",
        style.bold(chances_text(forecast)),
        f"Over by about round {likely}{spread}",
    ]
    advice = any(fight.gain is not None for fight in forecast.fights)
    lines = [_fight_line(fight, forecast.chance("allies"), style) for fight in forecast.fights]
    page.add("Where the party helps most, best first" if advice else "The fights", lines)
    page.footer = f"Sampled from {count(runs, 'battle')}, {margin_text(runs)}."
    if advice:
        trials = forecast.tally.trials
        # A paired difference runs from −1 to 1, so its margin can be twice a chance's.
        page.footer += (
            f" “Battle” is the allies' chance of it if the party goes there, from {count(trials, 'paired run')} "
            f"(at worst {margin_text(trials // 4)}). It assumes that the nearest group marches there now, wins in "
            f"{PARTY_ROUNDS} rounds if the fight is still open, and then stays out."
        )
    return page


def _fight_line(fight: FightForecast, battle_chance: float, style: Style) -> str:
    zone = fight.zone
    if zone.status == "decided":
        outlook = f"already won by the {zone.winner}" if zone.winner else "already lost by both"
    elif zone.status == "fight" and not zone.allies and not fight.allies:
        outlook = "falls unopposed"
    else:
        when = f"about round {fight.round}" + " if a fight opens" * (zone.status == "quiet")
        outlook = f"allies {percent(fight.allies)}, enemies {percent(fight.enemies)}, {when}"
    line = f"• {style.name(zone.name)}: {outlook}."
    if fight.distance is not None:
        line += f" Party {count(fight.distance, 'zone')} away" if fight.distance else " Party here"
    if fight.gain is not None:
        change = f"{percent(battle_chance)} → {percent(battle_chance + fight.gain)}"
        line += ": " + (style.bold(f"battle {change}") if round(100 * fight.gain) else "no clear gain")
    return line
