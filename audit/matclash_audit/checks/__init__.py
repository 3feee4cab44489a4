"""Checks of the rules: invariants, leaks, loops, and what never occurs."""
