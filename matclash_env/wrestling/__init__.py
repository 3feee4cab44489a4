"""What Mat Clash and SCUFFLE! share of their abilities. The words are in `cards/wrestling.py`."""
