"""What anyone at the table can do: roll, rally and read."""
