"""Stored values: a format byte, then zlib-compressed JSON."""

import zlib
from typing import Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter

from bot.history import Draft, Record, Snapshot, Step, TableSettings
from bot.storage.errors import NewerFormatError
from engine.events import Event

FORMAT = 1
T = TypeVar("T")


class Codec(Generic[T]):
    def __init__(self, kind: type[T]) -> None:
        self._adapter = TypeAdapter(kind)

    def pack(self, value: T) -> bytes:
        return bytes([FORMAT]) + zlib.compress(self._adapter.dump_json(value), 3)

    def unpack(self, stored: bytes) -> T:
        if stored[0] > FORMAT:
            raise NewerFormatError
        return self._adapter.validate_json(zlib.decompress(stored[1:]))


RECORD = Codec(Record)
SNAPSHOT = Codec(Snapshot)
SETTINGS = Codec(TableSettings)
DRAFT = Codec(Draft)


class PackedStep(NamedTuple):
    revision: int
    effective: int
    parent: int | None
    round: int
    user_name: str
    record: bytes


def unpack_steps(packed: list[PackedStep]) -> list[Step]:
    parents = {step.revision: step.parent for step in packed}
    standing = set()
    revision: int | None = packed[-1].effective
    while revision is not None:
        standing.add(revision)
        revision = parents[revision]
    return [Step(step.user_name, step.round, RECORD.unpack(step.record), step.revision in standing) for step in packed]


def standing_events(packed: list[PackedStep]) -> list[Event]:
    return [event for step in unpack_steps(packed) if step.stands for event in step.record.events]
