"""Distances and routes between zones."""

from functools import lru_cache

from engine.model import Battle, Column, Group


class Routes:
    """`distance[a]` holds only the zones that can be reached from `a`. Equally near ones stay as listed."""

    def __init__(self, links: dict[int, tuple[int, ...]]) -> None:
        self.distance = {start: _distances(links, start) for start in links}
        self.nearest_first = {
            start: sorted([key for key in links if key in reach], key=reach.__getitem__)
            for start, reach in self.distance.items()
        }
        self.step = {
            start: {
                goal: min(near for near in links[start] if self.distance[near][goal] == length - 1)
                for goal, length in self.distance[start].items()
                if length
            }
            for start in links
        }


def _distances(links: dict[int, tuple[int, ...]], start: int) -> dict[int, int]:
    found = {start: 0}
    queue = [start]
    for zone in queue:
        for near in links[zone]:
            if near not in found:
                found[near] = found[zone] + 1
                queue.append(near)
    return found


@lru_cache(maxsize=256)
def _routes(links: tuple[tuple[int, tuple[int, ...]], ...]) -> Routes:
    return Routes(dict(links))


def routes_of(battle: Battle) -> Routes:
    return _routes(tuple((zone.id, zone.links) for zone in battle.zones.values()))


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
