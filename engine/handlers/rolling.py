"""Dice thrown by people: rolls, corrections and commanders' checks."""

from dataclasses import replace

from engine import limits
from engine.actions import CorrectRoll, Rally, Roll
from engine.dice import RememberedDice
from engine.errors import RuleError
from engine.events import Rallied, Roller, ref
from engine.fights import mode, roll_fight
from engine.model import Battle, Checkpoint, Throw, Zone
from engine.play import Play
from engine.text import within

# The fields of a zone that a roll can change.
_FIGHT_FIELDS = ("allies", "enemies", "status", "allied_points", "enemy_points", "support", "decided_in", "winner")


def roll(play: Play, action: Roll) -> None:
    battle = play.battle
    if not action.zones or (action.typed is not None and len(action.zones) > 1):
        raise RuleError("Choose one fight to roll.")
    for zone_id in action.zones:
        if play.zone(zone_id).rolled_in == battle.round:
            raise RuleError(f"{play.zone(zone_id).name} is already rolled this round. Wait for the next one.")
        zone = play.fight(zone_id)
        if mode(battle, zone) == "table":
            raise RuleError(f"{zone.name} is being fought at the table, so it is not rolled. The GM decides it.")
        if mode(battle, zone) == "walkover":
            raise RuleError(f"Only one side is left in {zone.name}, so it needs no roll. Next round settles it.")
        if action.typed is None:
            play.roller = Roller("outline") if action.by is None else Roller("player", action.by)
            _roll_with(play, zone, [])
        else:
            play.roller = Roller("typed", action.by or "")
            _roll_with(play, zone, play.system.read_dice(battle, zone, action.typed))


def correct_roll(play: Play, action: CorrectRoll) -> None:
    battle = play.battle
    zone = play.zone(action.zone)
    if zone.rolled_in != battle.round:
        raise RuleError(f"{zone.name} has not been rolled this round. Use /battle roll with dice instead.")
    checkpoint = battle.checkpoints.get(zone.id)
    if checkpoint is None:
        raise RuleError(f"More has happened in {zone.name} since that roll. Undo back to the roll, then correct it.")

    fighters = {unit.id: replace(unit, secret=False) for unit in checkpoint.units}
    battle.units.update(fighters)
    formed = [battle.columns.pop(key) for key in list(battle.columns) if key in fighters]
    for name in _FIGHT_FIELDS:
        setattr(zone, name, getattr(checkpoint.zone, name))
    play.roller = Roller("corrected", action.by)
    _roll_with(play, zone, [*checkpoint.throws, *play.system.read_dice(battle, zone, action.typed)])
    # Winners who still win keep any order that they were given since.
    for old in formed:
        for new in battle.columns.values():
            if new.side == old.side and new.id in fighters:
                new.destination, new.errand, new.holding = old.destination, old.errand, old.holding


def _roll_with(play: Play, zone: Zone, known: list[Throw]) -> None:
    battle, source = play.battle, play.dice
    before = zone.copy()
    units = tuple(battle.units[unit_id].copy() for unit_id in zone.allies + zone.enemies)
    play.dice = dice = RememberedDice(source, known)
    roll_fight(play, zone)
    play.dice = source
    battle.checkpoints[zone.id] = Checkpoint(before, units, dice.throws)


def drop_outdated_checkpoints(before: Battle, after: Battle) -> None:
    """A correction rewinds a fight to before its roll, so it must not be able to rewind anything else."""
    for zone_id, checkpoint in list(after.checkpoints.items()):
        zone = after.zones.get(zone_id)
        untouched = (
            zone is not None
            and all(getattr(zone, name) == getattr(before.zones[zone_id], name) for name in _FIGHT_FIELDS)
            and all(after.units.get(unit.id) == before.units[unit.id] for unit in checkpoint.units)
            and all(_column_units(after, unit.id) == _column_units(before, unit.id) for unit in checkpoint.units)
        )
        if not untouched:
            del after.checkpoints[zone_id]


def _column_units(battle: Battle, unit_id: int) -> tuple[int, ...]:
    column = battle.column_of(unit_id)
    return column.units if column else ()


def rally(play: Play, action: Rally) -> None:
    battle = play.battle
    if not play.system.allows(Rally):
        raise RuleError(f"Only strength battles have morale to rally, and this one uses {battle.rules}.")
    unit = play.unit(action.unit)
    if unit.side != "allies" or not unit.on_the_field:
        raise RuleError("Only an allied unit that is standing on the field can be rallied. Choose another.")
    if unit.rallied_in == battle.round:
        raise RuleError(f"{unit.name} had its one rally check this round. Try again next round, or rally another unit.")
    spurs = battle.commanders == "both"
    if unit.steadied and (unit.spurred or not spurs):
        raise RuleError(f"{unit.name} is already rallied, and rallies do not stack. Rally another unit.")

    face = None
    if action.total is None:
        bonus = within(action.bonus, -limits.RALLY_BONUS, limits.RALLY_BONUS, "The bonus")
        (face,) = play.dice.roll("rally", unit, battle.round)
        total = face + bonus
    else:
        total = within(action.total, 1 - limits.RALLY_BONUS, 20 + limits.RALLY_BONUS, "The total")
    unit.rallied_in = battle.round
    if total >= battle.rally_dc:
        unit.steadied = True
        unit.spurred = unit.spurred or spurs
    roller = Roller("typed" if face is None else "player", action.by)
    play.record(Rallied(battle.round, ref(unit), roller, face, total, battle.rally_dc, spurs))
