"""`strength`: units with hit points and morale. A stand-in for unseen units has no numbers."""

from bot.words.signs import MARK, unit_name
from bot.words.style import Style
from bot.words.systems.base import SystemWords
from engine.fights import mode
from engine.model import SIDES, Battle, Side, Unit, Zone
from engine.systems import system_of
from engine.systems.strength import near_morale_line, strength_at


class StrengthWords(SystemWords):
    blurb = "Damage and morale. Put a number after each unit."
    measure = "strength"
    how_to_shorten = "a faster pace shortens it"

    def explanation(self, battle: Battle) -> str:
        return (
            "Each allied unit rolls a d6, and both sides deal their strength as damage. On 2 or less the allies deal "
            "half; on 5 or more the enemies do. A side at half its foe's strength rolls for morale, and may flee."
        )

    def board_key(self, battle: Battle) -> str:
        return "The bold number is strength: the damage that a unit deals."

    def pace(self, battle: Battle) -> str:
        return f"{battle.hp_per_point} hit points a point"

    def side_lines(self, battle: Battle, zone: Zone, style: Style) -> list[str]:
        return [line for side in SIDES for line in _unit_lines(battle, zone, side, style)]

    def standing(self, battle: Battle, zone: Zone) -> str:
        allies, enemies = system_of(battle).standing(battle, zone)
        return f"strength {allies} against {enemies}" if allies and enemies else "fighting"

    def unit_note(self, battle: Battle, unit: Unit) -> str:
        return str(strength_at(unit.hp, battle.hp_per_point)) if unit.full_strength else ""

    def unit_condition(self, battle: Battle, unit: Unit) -> str:
        return unit.state if unit.beaten else f"strength {self.unit_note(battle, unit)}, {unit.hp} hp"

    def unit_fate(self, battle: Battle, unit: Unit) -> str:
        full = unit.full_strength * battle.hp_per_point
        people = f", about {round(unit.size * unit.hp / full):,} of {unit.size:,}" if unit.size else ""
        return f"{unit.state}, {unit.hp}/{full} hp{people if unit.hp < full else ''}"

    def map_number(self, battle: Battle, unit: Unit) -> str:
        return self.unit_note(battle, unit) or "?"


def _unit_lines(battle: Battle, zone: Zone, side: Side, style: Style) -> list[str]:
    wavering = mode(battle, zone) == "dice" and near_morale_line(battle, zone, side)
    lines = []
    for unit in battle.units_in(zone, side):
        line = f"{MARK[side]} {unit_name(unit, style)}"
        if unit.full_strength:
            full = unit.full_strength * battle.hp_per_point
            bar = ("■" * min(-(-5 * unit.hp // full), 5 - (unit.hp < full))).ljust(5, "□")
            line += f" {style.bold(str(strength_at(unit.hp, battle.hp_per_point)))} {bar} {unit.hp}/{full} hp"
            line += " · 📣 rallied" * (unit.steadied or unit.spurred) + " · ⚠️ morale at risk" * wavering
            if unit.target in zone.allies + zone.enemies and unit.target is not None:
                line += f" · targets {style.text(battle.units[unit.target].name)}"
        lines.append(line)
    return lines
