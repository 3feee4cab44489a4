"""The compiled loops that run a game's rules, for one game or for a batch."""
