"""The battles that the benchmarks use."""

import json
from pathlib import Path

from engine import limits

TWELVE_ZONES = Path(__file__).parent.parent / "tests" / "cases" / "twelve-zones.yaml"


def even_fights(zones):
    return json.dumps(
        {"zones": [{"name": f"Zone {n}", "allies": f"Company {n}", "enemies": f"Horde {n}"} for n in range(zones)]}
    )


def at_the_limits(rules):
    """Every zone and unit allowed, a party to weigh every fight for, and in `strength` the slowest pace."""
    strength = {"strength": 10} if rules == "strength" else {}
    each_side = limits.UNITS // limits.ZONES // 2
    zones = [
        {"name": f"Zone {n}"}
        | {side: [{"name": f"{side} {n}.{k}"} | strength for k in range(each_side)] for side in ("allies", "enemies")}
        for n in range(limits.ZONES)
    ]
    zones[0]["party"] = True
    return json.dumps({"rules": rules, "zones": zones} | ({"hp_per_point": limits.HP_PER_POINT} if strength else {}))
