"""Modifiers coming into play and running out."""

from typing import Literal

from engine.events import ModifierChanged, Term, ref
from engine.model import Battle, Modifier, PlannedModifier, Zone
from engine.play import Play


def zones_for(battle: Battle, planned: PlannedModifier) -> list[Zone]:
    """Decided zones are left out, as nothing is rolled there."""
    return [zone for zone in battle.zones.values() if planned.zone in (None, zone.id) and zone.status != "decided"]


def attach(battle: Battle, zone: Zone, planned: PlannedModifier, batch: int | None = None) -> Modifier:
    first = battle.next_roll(zone)
    last = None if planned.rounds is None else first + planned.rounds - 1
    modifier = Modifier(
        battle.new_id(), planned.name, planned.value, first, last, planned.until_won, planned.secret, batch
    )
    zone.modifiers += (modifier,)
    return modifier


def put_in_play(play: Play, planned: PlannedModifier, *, by_twist: bool = False) -> None:
    battle = play.battle
    batch = battle.new_id() if planned.zone is None else None
    placed = [(zone, attach(battle, zone, planned, batch)) for zone in zones_for(battle, planned)]
    if placed:
        record_change(play, *placed[0], "added", by_twist=by_twist)


def record_change(
    play: Play,
    zone: Zone,
    modifier: Modifier,
    how: Literal["added", "expired", "lifted", "removed", "revealed"],
    *,
    by_twist: bool = False,
) -> None:
    if play.events is not None:
        term, everywhere = Term(modifier.name, modifier.value, modifier.secret), modifier.batch is not None
        play.record(ModifierChanged(play.battle.round, ref(zone), term, how, everywhere=everywhere, by_twist=by_twist))


def remove_spent(play: Play, zone: Zone) -> None:
    battle = play.battle
    for modifier in zone.modifiers:
        lifted = battle.has_lifted(modifier)
        if lifted or (modifier.last_round is not None and modifier.last_round <= battle.round):
            place = zone.modifiers.index(modifier)
            zone.modifiers = zone.modifiers[:place] + zone.modifiers[place + 1 :]
            if play.events is not None and not _has_copies(battle, modifier):
                record_change(play, zone, modifier, "lifted" if lifted else "expired")


def _has_copies(battle: Battle, modifier: Modifier) -> bool:
    """A modifier on every zone is told once, when the last of it goes."""
    batch = modifier.batch
    return batch is not None and any(each.batch == batch for zone in battle.zones.values() for each in zone.modifiers)
