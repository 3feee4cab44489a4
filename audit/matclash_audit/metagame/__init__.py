"""The metagame: the decks that people will play once they have found out, and what is wrong with them."""
