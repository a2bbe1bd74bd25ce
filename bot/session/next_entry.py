"""Each kind of log entry, worked out from the one before it."""

from dataclasses import replace

from bot.history import Entry, Record, Snapshot, Start, TableSettings, Undo
from engine import Battle, apply
from engine.actions import Action, Advance, End, NextRound, Rally, RallyFight
from engine.dice import Dice, PreparedDice, RememberedDice
from engine.events import Event, last_rolls
from engine.model import Throw
from engine.scenario.model import Scenario
from engine.start import start
from engine.view import players_undone

# Every entry holds its round's journal, so a round that never ends must not make each one larger.
_JOURNAL_NEWS = 200


def _source(settings: TableSettings, live: Dice) -> Dice:
    return PreparedDice(settings.outline_seed) if settings.outline_dice and settings.outline_seed is not None else live


def first_entry(scenario: Scenario, settings: TableSettings, who: str, live: Dice, at_round: int = 1) -> Entry:
    dice = RememberedDice(_source(settings, live))
    battle, events = start(scenario, dice, at_round)
    return Entry(1, 1, None, 1, settings.gm, who, Record(Start(), dice.throws, events), _snapshot(battle, events, ()))


def next_entry(head: Entry, action: Action, settings: TableSettings, user_id: int, who: str, live: Dice) -> Entry:
    before = head.snapshot
    source = live if isinstance(action, Rally | RallyFight) else _source(settings, live)
    if isinstance(action, NextRound | Advance) and not settings.outline_dice:
        source = RememberedDice(source, before.kept)
    dice = RememberedDice(source)
    battle, events = apply(replace(before.battle, last_id=max(before.battle.last_id, before.undone_id)), action, dice)
    snapshot = _snapshot(battle, before.journal + events, before.kept)
    if isinstance(action, End):
        snapshot = Snapshot(battle, [], before.journal, before.kept)
    revision = head.revision + 1
    opened = head.opened if _same_board(before.battle, battle) else revision
    record = Record(action, dice.throws, events)
    return Entry(revision, revision, head.effective, opened, user_id, who, record, snapshot)


def undo_entry(head: Entry, undone: Entry, restored: Entry, user_id: int, who: str) -> Entry:
    """`undone` is the entry at `head.effective`, and `restored` the one at `head.parent`."""
    kept = head.snapshot.kept
    if isinstance(undone.record.action, NextRound | Advance):
        kept = tuple(dict.fromkeys(kept + undone.record.dice))
    undone_id = max(head.snapshot.battle.last_id, head.snapshot.undone_id)
    snapshot = Snapshot(restored.snapshot.battle, restored.snapshot.journal, kept=kept, undone_id=undone_id)
    revision = head.revision + 1
    opened = head.opened if _same_board(head.snapshot.battle, snapshot.battle) else revision
    record = Record(Undo(), (), players_undone(undone.record.events, snapshot.battle))
    return Entry(revision, restored.revision, restored.parent, opened, user_id, who, record, snapshot)


def _same_board(before: Battle, after: Battle) -> bool:
    return (before.round, before.ended) == (after.round, after.ended)


def _snapshot(battle: Battle, events: list[Event], kept: tuple[Throw, ...]) -> Snapshot:
    journal = [event for event in events if event.round == battle.round]
    if len(journal) > _JOURNAL_NEWS:
        older, newer = journal[:-_JOURNAL_NEWS], journal[-_JOURNAL_NEWS:]
        journal = [*last_rolls(older).values(), *newer]
    return Snapshot(battle, journal, [event for event in events if event.round < battle.round], kept)
