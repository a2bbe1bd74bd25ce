"""A secret's name, its numbers and its very existence change nothing that players see, until it takes effect."""

import json
from random import Random

import pytest

from engine import RuleError, actions, apply
from engine.dice import NamedDice
from engine.fights import waiting_for_dice
from engine.model import SIDES
from engine.scenario.files import read_scenario
from engine.start import start
from engine.view import players_events, players_undone, players_view, read_only_players_view
from tests.engine.support import Game, random_action, random_play, random_scenario

all_rules = pytest.mark.parametrize("rules", ["tide", "strength", "quick"])
FAR = 90  # a round that these battles never reach


def seen(battle, events):
    view = players_view(battle, events)
    return view.battle, view.events


def plant(generator, battle, name, number):
    """An action that adds a secret, and whether that secret has taken effect in a battle."""
    zone, side = generator.choice(list(battle.zones.values())), generator.choice(SIDES)
    numbers = {"strength": number if battle.rules == "strength" else None, "size": 100 * number, "bonus": number}
    placed = actions.AddUnit(name, side, zone.id, secret=True, **numbers)
    modifier = actions.AddModifier(zone.id, name, number, secret=True)

    def unit_shows(later):
        unit = next((unit for unit in later.units.values() if unit.name == name), None)
        if unit is None or not unit.hidden:
            return True
        # Alone for its side, it is a fight's unseen opponent, or a garrison that draws attacks.
        there = later.whereabouts(unit)
        return unit.arrives is None and all(each.secret for each in later.units_in(there, side))

    def modifier_shows(later):
        return zone.id not in later.zones or later.zones[zone.id].rolled_in != zone.rolled_in

    def twist_shows(later):
        return not any(twist.say == name for twist in later.twists)

    def never(later):
        return False

    return generator.choice(
        [
            (placed, unit_shows),
            (placed, unit_shows),
            (actions.AddUnit(name, side, zone.id, in_rounds=0, secret=True, **numbers), unit_shows),
            (actions.AddUnit(name, side, zone.id, in_rounds=2, **numbers), unit_shows),
            (modifier, modifier_shows),
            (actions.AddTwist(round=battle.round + 2, say=name, units=(placed,), modifiers=(modifier,)), twist_shows),
            (actions.AddTwist(lost=zone.id, say=name, units=(placed,)), twist_shows),
            (actions.AddTwist(round=FAR, say=name), never),
        ]
    )


@all_rules
def test_a_secret_added_in_play_changes_nothing_public_until_it_takes_effect(rules):
    compared = 0
    for seed in range(250):
        history = [battle for _, _, battle, _ in random_play(seed, rules, steps=seed % 12 + 1) if not battle.over]
        if not history:
            continue
        plain, dice, generator = history[-1].copy(), NamedDice(seed), Random(seed)
        if zones := waiting_for_dice(plain)[: seed % 7]:
            plain, _ = apply(plain, actions.Roll(tuple(zone.id for zone in zones), "Mira"), dice)
        planted = [plant(Random(seed), plain, name, number) for name, number in (("Wyrm", 5), ("Imps", 1))]
        try:
            worlds = [(plain, []), *(apply(plain, action, dice) for action, _ in planted)]
        except RuleError:
            continue
        for battle, _ in worlds:
            battle.last_id = 1000  # so that what is added later has one id in all three
        for _ in range(12):
            shown = any(shows(battle) for (_, shows), (battle, _) in zip(planted, worlds[1:], strict=True))
            # Anything still to come keeps a battle going, which is an effect too.
            if shown or worlds[0][0].over:
                break
            assert seen(*worlds[0]) == seen(*worlds[1]) == seen(*worlds[2]), (seed, planted[0][0])
            compared += 1
            action = generator.choice([actions.NextRound(), random_action(generator, worlds[0][0])])
            # Advance runs on for as long as anything is still to come, so it would outrun the check for that.
            if not isinstance(action, actions.Advance):
                try:
                    worlds = [apply(battle, action, dice) for battle, _ in worlds]
                except RuleError:
                    continue
    assert compared > 500


@all_rules
def test_the_names_and_numbers_of_a_scenarios_secrets_change_nothing_at_the_start(rules):
    for seed in range(80):
        views = []
        for name, number in (("Wyrm", 1), ("Imps", 4)):
            typed = json.loads(random_scenario(Random(seed), rules, secret_name=name))
            late = typed["reinforcements"]
            for unit in late:
                unit["round"] += 1
            for twist in typed.get("twists", ()):
                twist |= {"say": name, "when": {"round": 1 + number}}
                late = late + twist["reinforcements"]
            placed = [unit for zone in typed["zones"] for side in SIDES for unit in zone[side]]
            for unit in late + [unit for unit in placed if unit["secret"]]:
                unit |= {"size": number} | ({"strength": 20 * number} if rules == "strength" else {})
            for zone in typed["zones"]:
                zone |= {"matchup": number} if zone.get("secret") else {}
                for modifier in zone["modifiers"]:
                    modifier |= {"value": number} if modifier["secret"] else {}
            views.append(seen(*start(read_scenario(json.dumps(typed)), NamedDice(seed))))
        assert views[0] == views[1], seed


def test_a_secret_unit_does_not_set_the_scale_when_strengths_are_given():
    game = Game("rules: quick\nzones: [{name: Ford, allies: Guard, enemies: [Orcs, {name: Wyrm, secret: true}]}]")
    game.do(actions.UseStrength(((game["Guard"], 200), (game["Orcs"], 100), (game["Wyrm"], 800))))
    assert [game.find(name).full_strength for name in ("Guard", "Orcs", "Wyrm")] == [10, 5, 40]


def test_a_secret_unit_does_not_show_in_the_bonus_of_the_column_that_it_marches_with():
    game = Game(
        "zones: [{name: Keep, allies: [Duke, {name: Spies, secret: true, bonus: 0}]},"
        " {name: Gate, allies: A, enemies: B}]"
    )
    game.do(actions.Order(game["Duke"], game["Gate"]))
    assert [battle.columns[game["Duke"]].bonus for battle in (game.battle, players_view(game.battle).battle)] == [0, 5]


LAIR = """
zones:
  - {name: Gate, allies: Guard, enemies: [Orcs, {name: Wyrm, secret: true}], matchup: 2, secret: true}
  - {name: Wall, allies: Archers, enemies: Goblins, modifiers: {name: Hex, value: -1, secret: true}}
twists:
  - when: {round: 2}
    say: Doom
    reinforcements: {name: Horde, side: enemies, zone: Wall}
    modifiers: {name: Fog, value: -1}
"""


@pytest.mark.parametrize(
    ("make", "secrets"),
    [
        (lambda game: actions.Reveal(game["Wyrm"]), ["Wyrm"]),
        (lambda game: actions.Reveal(game["Hex"]), ["Hex"]),
        (lambda game: actions.Reveal(game["Gate"]), ["Match-up"]),
        (lambda game: actions.Decide(game["Gate"], "allies"), ["Wyrm"]),
        (lambda game: actions.SetOffTwist(game.battle.twists[0].id), ["Doom", "Horde", "Fog"]),
        (lambda game: actions.NextRound(), ["Doom", "Horde", "Fog"]),
    ],
)
def test_undoing_what_gave_a_secret_away_does_not_repeat_it(make, secrets):
    game = Game(LAIR)
    restored = game.battle
    events = game.do(make(game))
    for secret in secrets:
        assert secret in repr(players_events(events))
        assert secret not in repr(players_undone(events, restored))


def test_an_undone_public_roll_is_still_told():
    game = Game(LAIR)
    restored = game.battle
    events = game.do(actions.Roll((game["Wall"],), "Mira"))
    assert players_undone(events, restored) == players_events(events) != []


def test_advance_does_not_stop_for_a_secret():
    game = Game(
        "zones: [{name: Gate, allies: A, enemies: B, modifiers: {name: Hex, value: 1, rounds: 1, secret: true}}]"
    )
    game.do(actions.Advance())
    assert game.find("Gate").winner == "allies"


@all_rules
def test_a_view_leaves_its_battle_alone_and_only_the_read_only_one_shares_with_it(rules):
    for seed in range(30):
        for _, _, battle, events in random_play(seed, rules, steps=12):
            before, view = repr(battle), players_view(battle, events)
            assert read_only_players_view(battle, events) == view
            for part in (*view.battle.zones.values(), *view.battle.units.values()):
                part.name = "Changed"
            assert repr(battle) == before
