"""One function for each action. Each checks its request and then works on the private copy in a `Play`."""
