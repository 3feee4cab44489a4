"""Deck building: the best legal deck from a pool of cards, against given decks."""
