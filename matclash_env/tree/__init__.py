"""Any game as a tree whose chance is explicit: for OpenSpiel, and for exact scores."""
