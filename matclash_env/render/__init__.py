"""Words and pictures that every game shares."""
