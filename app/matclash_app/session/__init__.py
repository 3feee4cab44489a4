"""A game between people and bots, with no screen: what the terminal and the browser share."""
