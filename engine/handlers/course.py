"""The course of the battle: ending rounds, deciding fights, deeds, and the end."""

from engine import limits
from engine.actions import Advance, CarryOn, Decide, Deed, End, NextRound
from engine.errors import RuleError
from engine.events import Arrived, BattleChanged, Decided, DeedDone, ModifierChanged, PartyChanged, UnitLost, ref
from engine.fights import decide, waiting_for_dice
from engine.handlers.modifiers import attach_modifier
from engine.handlers.units import lift_unit
from engine.model import Zone
from engine.play import Play
from engine.rounds import next_round
from engine.systems import strength, tide
from engine.text import clean_name, within


def end_round(play: Play, action: NextRound | Advance) -> None:
    battle = play.battle
    if battle.over:
        raise RuleError("The battle is over by the rules. Press Finish, or Carry on to keep playing.")
    next_round(play)
    if isinstance(action, Advance) and battle.rules != "quick":
        for _ in range(limits.ROUNDS_PER_ADVANCE - 1):
            if battle.over or _something_happened(play) or not _anything_moving(play):
                break
            next_round(play)


def _something_happened(play: Play) -> bool:
    news = Decided | Arrived | UnitLost | ModifierChanged | PartyChanged
    return any(isinstance(event, news) for event in play.events or ())


def _anything_moving(play: Play) -> bool:
    battle = play.battle
    return bool(
        waiting_for_dice(battle)
        or any(unit.arrives for unit in battle.units.values())
        or any(column.destination for column in battle.columns.values())
        or any(group.destination for group in battle.groups.values())
    )


def carry_on(play: Play, action: CarryOn) -> None:
    if not play.battle.over:
        raise RuleError("The battle is still going. Press Next round when the table is ready.")
    play.battle.over = False
    play.record(BattleChanged(play.battle.round, "carried_on"))


def end(play: Play, action: End) -> None:
    play.battle.ended = True
    play.record(BattleChanged(play.battle.round, "ended"))


def declare(play: Play, action: Decide) -> None:
    zone = play.fight(action.zone)
    if action.loser_points is not None:
        if play.battle.rules != "tide":
            raise RuleError("Only tide has degrees of victory. Name just the winner.")
        points = within(action.loser_points, 0, tide.WINNING_POINTS - 1, "The loser's points")
        if action.winner == "allies":
            zone.enemy_points = points
        else:
            zone.allied_points = points
    decide(play, zone, action.winner, "declared")


def deed(play: Play, action: Deed) -> None:
    battle = play.battle
    zone = play.zone(action.zone)
    caption = clean_name(action.caption, "A caption", limits.CAPTION_LENGTH)
    if action.effect == "modifier":
        name = caption if len(caption) <= limits.NAME_LENGTH else caption[: limits.NAME_LENGTH - 1] + "…"
        attach_modifier(play, zone, name, action.amount, rounds=action.rounds)
        play.record(DeedDone(battle.round, ref(zone), caption, "modifier", action.amount, rounds=action.rounds))
    elif action.effect == "points":
        _score_points(play, play.fight(zone.id), caption, action.amount)
    else:
        _change_hit_points(play, zone, caption, action)


def _score_points(play: Play, zone: Zone, caption: str, amount: int) -> None:
    if play.battle.rules != "tide":
        raise RuleError("Only tide has points. Give this deed another effect.")
    if not within(amount, -tide.WINNING_POINTS, tide.WINNING_POINTS, "A deed's points"):
        raise RuleError("A deed of 0 points changes nothing. Give 1 or more, or −1 or less for the enemies.")
    play.record(DeedDone(play.battle.round, ref(zone), caption, "points", amount))
    if winner := tide.score(zone, "allies" if amount > 0 else "enemies", abs(amount)):
        decide(play, zone, winner, "deed")


def _change_hit_points(play: Play, zone: Zone, caption: str, action: Deed) -> None:
    battle = play.battle
    if battle.rules != "strength":
        raise RuleError("Only strength has hit points. Give this deed another effect.")
    if action.unit is None:
        raise RuleError(f"Name the unit that takes the {action.effect}.")
    unit = play.unit(action.unit)
    column = battle.column_of(unit.id)
    if not unit.on_the_field or battle.whereabouts(unit).id != zone.id:
        raise RuleError(f"{unit.name} is not standing in {zone.name}. Choose a unit that is.")
    amount = within(action.amount, 1, limits.HIT_POINTS, f"The {action.effect}")
    room = unit.full_strength * battle.hp_per_point - unit.hp
    if action.effect == "healing" and not room:
        raise RuleError(f"{unit.name} is unhurt. Heal another unit, or give a modifier.")
    change = min(amount, room) if action.effect == "healing" else -min(amount, unit.hp)
    unit.hp += change
    unit.secret = False
    play.record(DeedDone(battle.round, ref(zone), caption, action.effect, abs(change), ref(unit)))
    if not unit.hp:
        lift_unit(battle, unit)
        strength.lose(play, zone, unit, "destroyed")
        # The party still stands for the allies, so their last unit's fall leaves its fight to the GM.
        party_holds = unit.side == "allies" and battle.groups_in(zone)
        if not column and zone.status == "fight" and not zone.stationed(unit.side) and not party_holds:
            by_party = unit.side == "enemies" and battle.groups_in(zone)
            decide(play, zone, "allies" if by_party else strength.verdict(zone) or "nobody", "deed")
