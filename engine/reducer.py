"""The one way into a battle."""

from typing import assert_never

from engine import actions
from engine.dice import Dice
from engine.errors import RuleError
from engine.events import Event
from engine.handlers import course, modifiers, party, rolling, units, zones
from engine.model import Battle
from engine.play import Play
from engine.rounds import nothing_left
from engine.systems import system_of


def apply(battle: Battle, action: actions.Action, dice: Dice) -> tuple[Battle, list[Event]]:
    """Return the battle after an action and what happened, or raise `RuleError`. `battle` is never changed."""
    if battle.ended:
        raise RuleError("This battle has ended. The GM can bring it back with /battle undo, or set up another.")
    events: list[Event] = []
    play = Play(battle.copy(), system_of(battle), dice, events)
    _handle(play, action)
    if not isinstance(action, actions.Roll | actions.CorrectRoll):
        rolling.drop_outdated_checkpoints(battle, play.battle)
    # A new fight or a promised reinforcement takes a finished battle up again.
    play.battle.over = play.battle.over and nothing_left(play)
    return play.battle, events


def _handle(play: Play, action: actions.Action) -> None:
    match action:
        case actions.Roll():
            rolling.roll(play, action)
        case actions.CorrectRoll():
            rolling.correct_roll(play, action)
        case actions.Rally():
            rolling.rally(play, action)
        case actions.NextRound() | actions.Advance():
            course.end_round(play, action)
        case actions.CarryOn():
            course.carry_on(play, action)
        case actions.End():
            course.end(play, action)
        case actions.Decide():
            course.declare(play, action)
        case actions.Deed():
            course.deed(play, action)
        case actions.MoveParty():
            party.move_party(play, action)
        case actions.AddGroup():
            party.add_group(play, action)
        case actions.SplitParty():
            party.split_party(play, action)
        case actions.MergeParty():
            party.merge_party(play, action)
        case actions.SetStance():
            party.set_stance(play, action)
        case actions.Engage():
            party.engage(play, action)
        case actions.Order():
            units.order(play, action)
        case actions.SetTarget():
            units.set_target(play, action)
        case actions.SetCommanders():
            units.set_commanders(play, action)
        case actions.AddUnit():
            units.add_unit(play, action)
        case actions.EditUnit():
            units.edit_unit(play, action)
        case actions.RemoveUnit():
            units.remove_unit(play, action)
        case actions.UseStrength():
            units.use_strength(play, action)
        case actions.AddModifier():
            modifiers.add_modifier(play, action)
        case actions.RemoveModifier():
            modifiers.remove_modifier(play, action)
        case actions.Reveal():
            modifiers.reveal(play, action)
        case actions.SetZone():
            zones.set_zone(play, action)
        case actions.RemoveZone():
            zones.remove_zone(play, action)
        case actions.Reopen():
            zones.reopen(play, action)
        case _:
            assert_never(action)
