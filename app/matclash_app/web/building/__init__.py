"""Building a deck in the browser, and playing it. A deck that a player has put together is a *build*."""
