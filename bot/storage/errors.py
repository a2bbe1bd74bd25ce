"""Storage faults, worded for whoever has to act on them."""


class StorageError(Exception):
    """The database did not do what was asked."""

    def __init__(self, cause: str, *, uncertain: bool = False) -> None:
        super().__init__(cause)
        self.uncertain = uncertain  # the connection broke, so a write may have gone through


class ConflictError(StorageError):
    """Another writer took this revision or this channel first."""


class DamagedError(StorageError):
    """A stored document cannot be decoded. The cause never quotes it, as it may hold the GM's secrets."""


class NewerFormatError(StorageError):
    def __init__(self, formats: str = "") -> None:
        """`formats` says which format was found, and which this release reads."""
        which = f" ({formats})" if formats else ""
        super().__init__(
            f"it was written by a newer release of Battletide{which}, and has been left untouched; upgrade"
        )
        self.formats = formats

    def __reduce__(self) -> tuple[type["NewerFormatError"], tuple[str]]:
        # Workers unpack logs, and an error leaves a worker as a pickle.
        return type(self), (self.formats,)
