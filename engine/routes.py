"""Distances and routes between zones."""

from collections.abc import Iterator
from functools import lru_cache

from engine.model import Battle, Column, Group, Zone


class Routes:
    """`distance[a]` holds only the zones that can be reached from `a`. The step from `a` to `a` is `a`."""

    def __init__(self, links: dict[int, tuple[int, ...]]) -> None:
        self.distance = {start: _distances(links, start) for start in links}
        self._rings = {start: _rings(reach) for start, reach in self.distance.items()}
        self.step = {
            start: {
                goal: min((near for near in links[start] if self.distance[near][goal] == length - 1), default=start)
                for goal, length in self.distance[start].items()
            }
            for start in links
        }

    def rings_around(self, battle: Battle, start: int) -> Iterator[list[Zone]]:
        """The zones that can be reached, by distance. Equally near ones stay as listed."""
        return ([battle.zones[key] for key in ring] for ring in self._rings[start])

    def objectives_around(self, battle: Battle, start: int) -> list[Zone]:
        """The nearest first."""
        return [zone for ring in self.rings_around(battle, start) for zone in ring if zone.objective]


def _distances(links: dict[int, tuple[int, ...]], start: int) -> dict[int, int]:
    found = {start: 0}
    queue = [start]
    for zone in queue:
        for near in links[zone]:
            if near not in found:
                found[near] = found[zone] + 1
                queue.append(near)
    return found


def _rings(distance: dict[int, int]) -> list[list[int]]:
    rings: list[list[int]] = [[] for _ in range(max(distance.values()) + 1)]
    for key in sorted(distance):
        rings[distance[key]].append(key)
    return rings


@lru_cache(maxsize=256)
def _routes(links: tuple[tuple[int, tuple[int, ...]], ...]) -> Routes:
    return Routes(dict(links))


def routes_of(battle: Battle) -> Routes:
    return _routes(tuple((zone.id, zone.links) for zone in battle.zones.values()))


class Survey:
    """What the steps would search the field for. It holds while no GM changes the field, as in a playout."""

    __slots__ = ("objectives", "rings")

    def __init__(self, battle: Battle) -> None:
        routes = routes_of(battle)
        self.rings = {start: list(routes.rings_around(battle, start)) for start in battle.zones}
        self.objectives = {start: routes.objectives_around(battle, start) for start in battle.zones}


def arrival_round(battle: Battle, marcher: Column | Group) -> int | None:
    """The round at whose end a column or group reaches its destination."""
    if marcher.destination is None:
        return None
    distance = routes_of(battle).distance[marcher.zone][marcher.destination]
    return max(battle.round, marcher.departs) + max(distance, 1) - 1


def departure_round(battle: Battle, group: Group) -> int:
    """Like a column, a group does not march in the round in which its fight was decided."""
    fought = group.destination is None and battle.zones[group.zone].decided_in == battle.round
    return max(group.departs, battle.round + fought)
