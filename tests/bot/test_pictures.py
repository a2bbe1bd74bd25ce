import json
from io import BytesIO
from itertools import combinations, pairwise
from math import dist
from random import Random

import pytest
from PIL import Image, ImageColor

from bot.pictures import cards, layout
from bot.pictures.canvas import CARD, FILL, INK, ON_FILL
from bot.pictures.layout import lay_out
from bot.pictures.map import _STEP_X, _STEP_Y, _road, draw_map
from bot.words.alt_text import map_text
from engine.view import players_view
from tests.engine.support import Game, random_play

SHAPES = {
    "line": lambda count: list(pairwise(range(count))),
    "ring": lambda count: [(index, (index + 1) % count) for index in range(count)],
    "star": lambda count: [(0, index) for index in range(1, count)],
    "grid": lambda count: [(a, b) for a, b in combinations(range(count), 2) if b - a == 3 or (b - a == 1 and b % 3)],
    "tangle": lambda count: Random(count).sample(list(combinations(range(count), 2)), count),
}


def field(count, links=(), positions=()):
    zones = [{"name": f"Z{index}", "allies": "Guards", "enemies": "Orcs", "adjacent": []} for index in range(count)]
    for first, second in links:
        zones[first]["adjacent"].append(f"Z{second}")
    for zone, position in zip(zones, positions, strict=False):
        zone["position"] = position
    return Game(json.dumps({"zones": zones}))


def picture(game):
    return Image.open(BytesIO(draw_map(players_view(game.battle))))


@pytest.mark.parametrize("count", [3, 4, 7, 9, 12, 25, 50])
@pytest.mark.parametrize("shape", SHAPES)
def test_no_zone_covers_another_or_a_road(shape, count):
    battle = field(count, SHAPES[shape](count)).battle
    cells = lay_out(battle)
    assert len(set(cells.values())) == count
    centres = {key: (x * _STEP_X, y * _STEP_Y) for key, (x, y) in cells.items()}
    links = [(zone.id, other) for zone in battle.zones.values() for other in zone.links if zone.id < other]
    for number, (first, second) in enumerate(links):
        road = _road(cells[first], cells[second], centres[first], centres[second], 2 * number)
        points = [(a + (c - a) * t / 20, b + (d - b) * t / 20) for (a, b), (c, d) in pairwise(road) for t in range(21)]
        for x, y in [centre for key, centre in centres.items() if key not in (first, second)]:
            assert not any(abs(px - x) < cards.WIDTH / 2 and abs(py - y) < cards.HEIGHT / 2 for px, py in points)


@pytest.mark.parametrize(
    ("shape", "count"), [("line", 12), ("line", 50), ("ring", 6), ("ring", 12), ("grid", 12), ("star", 9)]
)
def test_in_a_plain_shape_linked_zones_touch(shape, count):
    battle = field(count, SHAPES[shape](count)).battle
    cells = lay_out(battle)
    assert all(dist(cells[zone.id], cells[other]) < 1.5 for zone in battle.zones.values() for other in zone.links)


@pytest.mark.parametrize("shape", SHAPES)
def test_twelve_zones_are_readable_at_phone_width(shape):
    assert cards.TEXT * 400 / picture(field(12, SHAPES[shape](12))).width >= 11


def test_the_layout_holds_from_round_to_round_and_through_a_restart():
    game = field(11, SHAPES["tangle"](11))
    first = lay_out(game.battle)
    game.rounds(6)
    layout._cells.cache_clear()
    assert lay_out(game.battle) == first


@pytest.mark.parametrize(
    ("positions", "cells"),
    [
        ([[900, 0], [0, 0], [450, 300]], [(2, 0), (0, 0), (1, 1)]),
        ([[-1.5, 2], [-1.5, 1], [-1.5, 0]], [(0, 2), (0, 1), (0, 0)]),
    ],
)
def test_position_overrides_the_layout(positions, cells):
    assert list(lay_out(field(3, positions=positions).battle).values()) == cells


def test_zones_given_one_position_or_none_still_get_a_cell_each():
    assert len(set(lay_out(field(8, positions=[[1, 1]] * 4).battle).values())) == 8


@pytest.mark.parametrize("name", ["Forêt d'Été", "Θερμοπύλαι", "Кремль", "@everyone", "<@&1> ||x||"])
def test_the_font_draws_accents_greek_cyrillic_and_markup(name):
    assert " ".join(cards.title_lines(3, name)) == f"3. {name}"


@pytest.mark.parametrize("name", ["長城", "🐉 Lair", "שער"])
def test_a_name_that_cannot_be_drawn_becomes_the_zones_number(name):
    assert cards.title_lines(3, name) == ["Zone 3"]


def contrast(*colours):
    def light(colour):
        linear = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in ImageColor.getrgb(colour)]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(map(light, colours)) / min(map(light, colours))


def test_the_map_reads_in_any_theme_and_without_colour():
    assert picture(field(2)).mode == "RGB"
    pairs = [FILL.values(), (CARD, INK), *((FILL[side], ON_FILL[side]) for side in FILL)]
    assert all(contrast(*pair) >= 4.5 for pair in pairs)


def test_the_alt_text_tells_the_scores():
    game = field(2)
    game.rounds()
    assert "Z1: allies 1, enemies 0" in map_text(players_view(game.battle))


@pytest.mark.parametrize("rules", ["tide", "strength", "quick"])
def test_any_battle_is_drawn_with_all_of_its_zones(rules):
    for seed in range(4):
        for _, _, battle, _ in list(random_play(seed, rules))[::6]:
            drawn = draw_map(players_view(battle))
            for zone in battle.zones.values():
                renamed = battle.copy()
                renamed.zones[zone.id].name = "Elsewhere"
                assert draw_map(players_view(renamed)) != drawn, "every zone is in the picture"
