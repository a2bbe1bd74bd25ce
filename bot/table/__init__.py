"""What the channel shows. Only the players' view of a battle reaches this package."""
