"""Matches, round robins and ratings."""
