"""Words and images that every game shares."""
