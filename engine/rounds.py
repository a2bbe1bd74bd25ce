"""One round, in order. Live play, simulation and the forecast all run these steps."""

from engine.events import ModifierChanged, RoundEnded, Term, ref
from engine.fights import decide, mode, reveal_fighters, roll_fight
from engine.marching import enter, give_standing_orders, in_listed_order, march, objective_for
from engine.model import OTHER, SIGN, Battle, Side, Zone
from engine.play import Play, System


def open_round(play: Play) -> None:
    """Reinforcements, then standing orders."""
    battle = play.battle
    for unit in battle.units.values():
        if unit.arrives is not None and unit.arrives <= battle.round:
            enter(play, unit)
    if battle.columns:
        give_standing_orders(play, in_listed_order(play))


def next_round(play: Play) -> None:
    """Roll what is left, march, remove spent modifiers, and open the next round."""
    battle = play.battle
    for zone in battle.fights():
        settled_by = mode(battle, zone)
        if settled_by == "dice":
            if zone.rolled_in != battle.round:
                roll_fight(play, zone)
        elif settled_by == "walkover":
            decide(play, zone, "allies" if zone.allies else "enemies" if zone.enemies else "nobody", "walkover")
        else:
            reveal_fighters(play, zone)

    # Measured before the march, which may bring secret units in.
    standings, tide = (_standings(play), balance(battle, play.system)) if play.events is not None else ((), 0.0)
    if battle.columns or battle.groups:
        march(play)
    for zone in battle.zones.values():
        if zone.modifiers:
            _remove_spent_modifiers(play, zone)
    battle.over = nothing_left(play)
    if play.events is not None:
        play.record(RoundEnded(battle.round, standings, tide, battle.over))
    battle.checkpoints.clear()
    battle.round += 1
    if not battle.over:
        open_round(play)


def play_out(play: Play) -> None:
    """Run a battle with no party in it to its end."""
    while not play.battle.over:
        next_round(play)


def nothing_left(play: Play) -> bool:
    battle = play.battle
    for zone in battle.zones.values():
        if zone.status == "fight":
            return False
    if any(unit.arrives is not None for unit in battle.units.values()):
        return False
    attacks: list[tuple[int | None, Side]] = [(group.destination, "allies") for group in battle.groups.values()]
    for column in battle.columns.values():
        if column.errand:
            attacks.append((column.destination, column.side))
        elif not column.holding and objective_for(play, column) is not None:
            return False
    for destination, side in attacks:
        target = battle.zones.get(destination or 0)
        if target and target.status == "quiet" and target.stationed(OTHER[side]):
            return False
    return True


def balance(battle: Battle, system: System) -> float:
    fought = [zone for zone in battle.zones.values() if zone.status != "quiet"]
    lead = sum(zone.worth * system.lead(battle, zone) for zone in fought if zone.status == "fight")
    lead += sum(zone.worth * SIGN[zone.winner] for zone in fought if zone.winner)
    return lead / (sum(zone.worth for zone in fought) or 1)


def _standings(play: Play) -> tuple[tuple[int, int, int], ...]:
    return tuple((zone.id, *play.system.standing(play.battle, zone)) for zone in play.battle.fights())


def _remove_spent_modifiers(play: Play, zone: Zone) -> None:
    battle = play.battle
    for modifier in zone.modifiers:
        lifted = battle.has_lifted(modifier)
        if lifted or (modifier.last_round is not None and modifier.last_round <= battle.round):
            zone.modifiers = tuple(other for other in zone.modifiers if other is not modifier)
            if play.events is not None:
                term = Term(modifier.name, modifier.value, modifier.secret)
                play.record(ModifierChanged(battle.round, ref(zone), term, "lifted" if lifted else "expired"))
