"""A character's check to put heart into a unit or a whole fight."""

from engine import limits
from engine.actions import Rally, RallyFight, SetRally
from engine.errors import RuleError
from engine.events import FieldChanged, FightRallied, Rallied, Roller, ref
from engine.fights import mode
from engine.model import Battle, Unit, Zone
from engine.play import Play, require_unfinished
from engine.text import within


def rally(play: Play, action: Rally) -> None:
    battle = play.battle
    if not play.system.allows(Rally):
        raise RuleError(f"Only strength battles have morale to rally, and this one uses {battle.rules}.")
    _require_rallies(battle)
    unit = play.unit(action.unit)
    if unit.side != "allies" or not unit.on_the_field:
        raise RuleError("Only an allied unit that is standing on the field can be rallied. Choose another.")
    if unit.rallied_in == battle.round:
        raise RuleError(f"{unit.name} had its one rally check this round. Try again next round, or rally another unit.")
    spurs = battle.commanders == "both"
    if unit.steadied and (unit.spurred or not spurs):
        raise RuleError(f"{unit.name} is already rallied, and rallies do not stack. Rally another unit.")

    roller, face, total = _check(play, action, unit)
    unit.rallied_in = battle.round
    if total >= battle.rally_dc:
        unit.steadied = True
        unit.spurred = unit.spurred or spurs
    play.record(Rallied(battle.round, ref(unit), roller, face, total, battle.rally_dc, spurs))


def rally_fight(play: Play, action: RallyFight) -> None:
    battle = play.battle
    if not play.system.allows(RallyFight):
        raise RuleError(f"Under the {battle.rules} rules a whole fight cannot be rallied.")
    _require_rallies(battle)
    zone = play.fight(action.zone)
    if action.player in battle.ralliers:
        raise RuleError("You have had your one rally check this round. Try again next round.")
    if mode(battle, zone) != "dice":
        raise RuleError(f"{zone.name} is not being rolled, so a rally would do nothing. Rally another fight.")
    if zone.rolled_in == battle.round:
        raise RuleError(f"{zone.name} is already rolled this round. Rally a fight before its roll.")
    if zone.rallied_in == battle.round:
        raise RuleError(f"{zone.name} is already rallied, and rallies do not stack. Rally another fight.")

    roller, face, total = _check(play, action, zone)
    battle.ralliers += (action.player,)
    if total >= battle.rally_dc:
        zone.rallied_in = battle.round
    play.record(FightRallied(battle.round, ref(zone), roller, face, total, battle.rally_dc))


def _require_rallies(battle: Battle) -> None:
    require_unfinished(battle)
    if not battle.rally:
        raise RuleError("Rallies are switched off in this battle. The GM can switch them on.")


def _check(play: Play, action: Rally | RallyFight, subject: Unit | Zone) -> tuple[Roller, int | None, int]:
    """Who rolled, the d20 unless the total was typed, and the total."""
    if action.total is not None:
        total = within(action.total, 1 - limits.RALLY_BONUS, 20 + limits.RALLY_BONUS, "The total")
        return Roller("typed", action.by), None, total
    bonus = within(action.bonus, -limits.RALLY_BONUS, limits.RALLY_BONUS, "The bonus")
    (face,) = play.dice.roll("rally", subject, play.battle.round)
    return Roller("player", action.by), face, face + bonus


def set_rally(play: Play, action: SetRally) -> None:
    battle = play.battle
    if not play.system.allows(SetRally):
        raise RuleError(f"The {battle.rules} rules have no rallies.")
    battle.rally = action.allowed
    if action.rally_dc is not None:
        battle.rally_dc = within(action.rally_dc, 1, limits.RALLY_DC, "The rally DC")
    play.record(FieldChanged(battle.round, "commanders"))
