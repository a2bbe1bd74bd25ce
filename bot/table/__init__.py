"""A battle in a channel: its log entries, its lock, and keeping its board in step."""
