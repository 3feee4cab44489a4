"""One encoding for every deck of a game, with a row for each kind of card, and a batch of many decks."""
