"""The way in to a channel's battle: who may ask, the lock, the commit, and keeping the channel in step."""
