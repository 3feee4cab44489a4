"""A sensible player: it plans one character's best use of the turn, in bounties won and put at risk.

It sees the board from its own end, so here it is always seat 0.
"""

from matclash_env.games.scraplords.heuristic.choices import heuristic

__all__ = ["heuristic"]
