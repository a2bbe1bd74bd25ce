"""Before and after a battle: drafts, foresight, the start and exports."""
