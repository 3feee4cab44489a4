"""Measures of the design, from games that are played to win."""
