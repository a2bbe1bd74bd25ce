"""`quick`: a d6 for each allied unit. The GM narrates and decides."""

from engine.events import UnitRoll, UnitsRolled, ref
from engine.model import Battle, Unit, Zone
from engine.play import Play, Verdict, roll_terms
from engine.systems.base import BaseSystem
from engine.systems.d6 import band


class Quick(BaseSystem):
    plays_out = False
    own_actions = ("RallyFight", "UseStrength")

    def roll(self, play: Play, zone: Zone, modifier: int) -> Verdict | None:
        battle = play.battle
        rolls = []
        for unit in battle.units_in(zone, "allies"):
            (face,) = play.dice.roll("clash", unit, battle.round)
            unit.run += (band(face + modifier),)
            rolls.append(UnitRoll(ref(unit), face, 0, face + modifier, unit.run[-1], unit.run))
        play.record(UnitsRolled(battle.round, ref(zone), play.roller, roll_terms(battle, zone), tuple(rolls)))
        return None

    def lead(self, battle: Battle, zone: Zone) -> float:
        results = [result for unit in battle.units_in(zone, "allies") for result in unit.run]
        return (results.count("success") - results.count("setback")) / (len(results) + 1)

    def unit_result(self, unit: Unit) -> dict[str, object]:
        return {"results": list(unit.run)}
