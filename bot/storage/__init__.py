"""The database: an append-only log for each battle, and drafts."""
