"""Messages, controls and forms within the limits of Discord, and answering an interaction."""
