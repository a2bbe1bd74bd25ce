"""Events into beats, in the order in which they happened."""

from dataclasses import replace
from typing import assert_never

from bot.words.events import tell
from bot.words.phrases import headlines
from bot.words.story import clashes, happenings, outcomes
from bot.words.story.rosters import rosters
from bot.words.story.scene import Beat, Scene, Weight
from engine import events as ev
from engine.model import OTHER, Side

_Moment = tuple[int, int]  # a round and a zone


def beats_of(scene: Scene, events: list[ev.Event]) -> list[Beat]:
    """`events` are those that stand, and `scene.battle` is the battle after them."""
    teller = _Teller(scene, events)
    beats = [beat for index, event in enumerate(events) if (beat := teller.beat(index, event))]
    last = {(beat.event.round, beat.zone.id): index for index, beat in enumerate(beats) if beat.zone}
    for (number, zone_id), score in teller.scores.items():
        beat = beats[last[number, zone_id]]
        if beat.zone and number not in teller.last_rounds:
            sentences = beat.sentences + clashes.brink(scene, number, beat.zone, score)
            beats[last[number, zone_id]] = replace(beat, sentences=sentences)
    return beats


class _Teller:
    """Knows what came before and after each event."""

    def __init__(self, scene: Scene, events: list[ev.Event]) -> None:
        self.scene = scene
        self.scores: dict[_Moment, tuple[int, int]] = {}  # as each round left the fights that are still open
        self.last_rounds = {event.round for event in events if isinstance(event, ev.RoundEnded) and event.over}
        self._last_moves = {
            (e.round, e.group): e for e in events if isinstance(e, ev.PartyChanged) and e.how in ("marches", "arrived")
        }
        self._rosters = rosters(scene.battle, events)
        self._won_by_dice = {(e.round, e.zone.id) for e in events if isinstance(e, ev.Decided) and e.how == "dice"}
        self._fought_at = {
            (e.round, roll.unit.id): e.zone for e in events if isinstance(e, ev.UnitsRolled) for roll in e.rolls
        }
        # Victories from before these events. One that is among them counts once it has been told.
        self._victories: set[tuple[int, Side | None]] = {
            (zone.id, side) for zone in scene.battle.zones.values() for side in zone.won_by
        }
        self._victories -= {(e.zone.id, e.winner) for e in events if isinstance(e, ev.Decided)}

    def beat(self, index: int, event: ev.Event) -> Beat | None:
        scene = self.scene
        match event:
            case ev.TideRolled():
                if max(event.score) >= event.points_to_win:
                    return None  # the victory tells it
                self.scores[event.round, event.zone.id] = event.score
                return clashes.race(scene, event, self._rosters[index])
            case ev.UnitsRolled():
                final = (event.round, event.zone.id) in self._won_by_dice
                return clashes.exchange(scene, event, final=final) if event.blows else clashes.cues(scene, event)
            case ev.Decided():
                self.scores.pop((event.round, event.zone.id), None)
                self._victories.add((event.zone.id, event.winner))
                return outcomes.decided(scene, event, self._rosters[index])
            case ev.UnitLost():
                return outcomes.unit_lost(scene, event)
            case ev.FellBack():
                return outcomes.fell_back(scene, event)
            case ev.Arrived():
                return happenings.arrived(scene, event, new_wave=(event.zone.id, OTHER[event.side]) in self._victories)
            case ev.Ordered():
                return happenings.ordered(scene, event) if event.by_gm else None
            case ev.DeedDone():
                return happenings.deed(scene, event, self._score_after(event))
            case ev.Rallied():
                return happenings.rally(scene, event, self._fought_at.get((event.round, event.unit.id)))
            case ev.FightRallied():
                return happenings.rally(scene, event, event.zone)
            case ev.ModifierChanged():
                return None if self._ends_unmissed(event) else happenings.modifier(scene, event)
            case ev.PartyChanged():
                overtaken = event.how == "marches" and self._last_moves[event.round, event.group] is not event
                return None if overtaken else happenings.party(scene, event)
            case ev.FieldChanged():
                return happenings.field(scene, event)
            case ev.TwistHappened():
                if event.closing or not event.say:
                    return None  # a closing twist's words belong to the result
                return Beat(
                    event, tell(event, scene.style), None, Weight.TWIST, scene.say(headlines.TWIST, event.round)
                )
            case ev.GoalChanged():
                headline = scene.say(headlines.NEW_GOAL, event.round)
                return Beat(event, tell(event, scene.style), None, Weight.NEW_GOAL, headline)
            case ev.GroundChanged():
                return Beat(event, tell(event, scene.style), event.zone)
            case ev.RoundEnded() | ev.BattleChanged() | ev.TwistChanged():
                return None
        assert_never(event)

    def _score_after(self, deed: ev.DeedDone) -> tuple[int, int] | None:
        """None if it is unknown, or if the deed won the fight."""
        moment, score = (deed.round, deed.zone.id), deed.score
        if score is None and deed.effect == "points" and moment in self.scores:  # the first release stored none
            allies, enemies = self.scores[moment]
            score = allies + max(0, deed.amount), enemies + max(0, -deed.amount)
        if score is None or max(score) >= self.scene.battle.points_to_win:
            return None
        self.scores[moment] = score
        return score

    def _ends_unmissed(self, change: ev.ModifierChanged) -> bool:
        """Whether a modifier ran out where, or when, there was nothing left to roll."""
        zone = self.scene.battle.zones.get(change.zone.id)
        settled = zone is not None and zone.status == "decided" and (zone.decided_in or 0) <= change.round
        over = change.round in self.last_rounds or (settled and not change.everywhere)
        return over and change.how in ("expired", "lifted")
