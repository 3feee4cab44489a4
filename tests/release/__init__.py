"""What each release does and stores, held against today's code. `pin.py` writes a release's folder."""
