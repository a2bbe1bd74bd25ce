"""The one way into a battle."""

from collections.abc import Callable
from typing import Any

from engine import actions
from engine.dice import Dice
from engine.errors import RuleError
from engine.events import Event
from engine.handlers import course, modifiers, party, rolling, units, zones
from engine.model import Battle
from engine.play import Play
from engine.rounds import nothing_left
from engine.systems import SYSTEMS

_HANDLERS: dict[type, Callable[[Play, Any], None]] = {
    actions.Roll: rolling.roll,
    actions.CorrectRoll: rolling.correct_roll,
    actions.Rally: rolling.rally,
    actions.NextRound: course.end_round,
    actions.Advance: course.end_round,
    actions.CarryOn: course.carry_on,
    actions.End: course.end,
    actions.Decide: course.declare,
    actions.Deed: course.deed,
    actions.MoveParty: party.move_party,
    actions.AddGroup: party.add_group,
    actions.SplitParty: party.split_party,
    actions.MergeParty: party.merge_party,
    actions.SetStance: party.set_stance,
    actions.Engage: party.engage,
    actions.Order: units.order,
    actions.SetTarget: units.set_target,
    actions.SetCommanders: units.set_commanders,
    actions.AddUnit: units.add_unit,
    actions.EditUnit: units.edit_unit,
    actions.RemoveUnit: units.remove_unit,
    actions.UseStrength: units.use_strength,
    actions.AddModifier: modifiers.add_modifier,
    actions.RemoveModifier: modifiers.remove_modifier,
    actions.Reveal: modifiers.reveal,
    actions.SetZone: zones.set_zone,
    actions.RemoveZone: zones.remove_zone,
    actions.Reopen: zones.reopen,
}


def apply(battle: Battle, action: actions.Action, dice: Dice) -> tuple[Battle, list[Event]]:
    """Return the battle after an action and what happened, or raise `RuleError`. `battle` is never changed."""
    if battle.ended:
        raise RuleError("This battle has ended. The GM can bring it back with /battle undo, or set up another.")
    events: list[Event] = []
    play = Play(battle.copy(), SYSTEMS[battle.rules], dice, events)
    _HANDLERS[type(action)](play, action)
    if not isinstance(action, actions.Roll | actions.CorrectRoll):
        rolling.drop_outdated_checkpoints(battle, play.battle)
    # A new fight or a promised reinforcement takes a finished battle up again.
    play.battle.over = play.battle.over and nothing_left(play)
    return play.battle, events
