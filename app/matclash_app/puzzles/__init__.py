"""Positions with one clearly best move: finding them, proving them, keeping them and explaining them."""
