"""Modifiers, and revealing secrets."""

from dataclasses import replace

from engine import limits
from engine.actions import AddModifier, RemoveModifier, Reveal
from engine.errors import RuleError
from engine.events import FieldChanged, ModifierChanged, Term, ref
from engine.model import Battle, Modifier, Zone
from engine.play import Play
from engine.text import clean_name, within


def attach_modifier(
    play: Play,
    zone: Zone,
    name: str,
    value: int,
    *,
    rounds: int | None = None,
    until_won: int | None = None,
    secret: bool = False,
) -> Modifier:
    battle = play.battle
    if not within(value, -limits.MODIFIER, limits.MODIFIER, "A modifier"):
        raise RuleError("A modifier of 0 changes nothing. Give +1 or more for the allies, −1 or less for the enemies.")
    if len(zone.modifiers) >= limits.MODIFIERS_PER_ZONE:
        raise RuleError(f"A zone can have {limits.MODIFIERS_PER_ZONE} modifiers. Remove one from {zone.name} first.")
    first = battle.next_roll(zone)
    last = None if rounds is None else first + within(rounds, 1, limits.ROUND, "The number of rounds") - 1
    modifier = Modifier(battle.new_id(), clean_name(name), value, first, last, until_won, secret)
    if until_won is not None and play.zone(until_won).winner == modifier.hurts:
        raise RuleError(f"The {modifier.hurts} have already won {play.zone(until_won).name}. Choose another ending.")
    zone.modifiers += (modifier,)
    return modifier


def add_modifier(play: Play, action: AddModifier) -> None:
    zone = play.zone(action.zone)
    added = attach_modifier(
        play, zone, action.name, action.value, rounds=action.rounds, until_won=action.until_won, secret=action.secret
    )
    play.record(ModifierChanged(play.battle.round, ref(zone), Term(added.name, added.value, added.secret), "added"))


def remove_modifier(play: Play, action: RemoveModifier) -> None:
    zone, modifier = _find(play.battle, action.modifier)
    zone.modifiers = tuple(other for other in zone.modifiers if other is not modifier)
    term = Term(modifier.name, modifier.value, modifier.secret)
    play.record(ModifierChanged(play.battle.round, ref(zone), term, "removed"))


def reveal(play: Play, action: Reveal) -> None:
    battle = play.battle
    if unit := battle.units.get(action.subject):
        _require_secret(unit.hidden, unit.name)
        unit.secret, unit.heralded = False, True
        play.record(FieldChanged(battle.round, "revealed", ref(unit)))
        return
    if zone := battle.zones.get(action.subject):
        _require_secret(zone.secret, f"The match-up of {zone.name}")
        zone.secret = False
        term = Term("Match-up", zone.matchup)
    else:
        zone, modifier = _find(battle, action.subject)
        _require_secret(modifier.secret, modifier.name)
        zone.modifiers = tuple(replace(each, secret=False) if each is modifier else each for each in zone.modifiers)
        term = Term(modifier.name, modifier.value)
    play.record(ModifierChanged(battle.round, ref(zone), term, "revealed"))


def _require_secret(secret: bool, name: str) -> None:
    if not secret:
        raise RuleError(f"{name} is no secret. Choose something that is.")


def _find(battle: Battle, modifier_id: int) -> tuple[Zone, Modifier]:
    for zone in battle.zones.values():
        for modifier in zone.modifiers:
            if modifier.id == modifier_id:
                return zone, modifier
    raise RuleError("That is no longer in the battle. Choose another.")
