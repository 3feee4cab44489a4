"""The declarations of ScrapLords' words. `rules/vocabulary.py` puts them together."""
