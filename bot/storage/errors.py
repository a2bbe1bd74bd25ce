"""Storage faults, worded for whoever has to act on them."""


class StorageError(Exception):
    """The database did not do what was asked."""

    def __init__(self, cause: str, *, uncertain: bool = False) -> None:
        super().__init__(cause)
        self.uncertain = uncertain  # the connection broke, so a write may have gone through


class ConflictError(StorageError):
    """Another writer took this revision or this channel first."""


class NewerFormatError(StorageError):
    def __init__(self) -> None:
        super().__init__("it was written by a newer release of Battletide, and has been left untouched; upgrade")
