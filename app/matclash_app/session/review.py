"""Looking back over a game: one seat's chance to win, and the moves that cost it most.

Both judge by what the seat knew at the time, so a good move that met bad luck costs nothing.
"""

from dataclasses import dataclass

import numpy as np

from matclash_agents.bots.search import rollout_returns
from matclash_app.session.session import Session

_MOST_MOVES_WEIGHED = 150
_RIVAL_MOVES = 3
_REDEALS = 128
_LEAST_COST = 0.02
_BOTS_OWN_CHOICE = 0.8


@dataclass(frozen=True)
class Mistake:
    position: int
    """The one in which the move was made."""
    move: str
    better: str
    cost: float
    """In chance to win."""


def chances(session: Session, seat: int) -> dict[int, float]:
    """By position: the hint's estimate at each of the seat's moves, and then the result."""
    if not session.coach.is_trained:
        return {}
    end = len(session.steps)
    movers = [*(step.seat for step in session.steps), session.to_move]
    found = {
        at: session.coach.bot.win_chance(session.env_at(at)) or 0.0
        for at in range(end + 1)
        if movers[at] == seat
    }
    if result := session.view(seat)["result"]:
        found[end] = 0.5 if result["winner"] is None else float(result["winner"] == seat)
    return found


def costliest(session: Session, seat: int, count: int = 3) -> list[Mistake]:
    """The seat's worst moves, worst first. In a long game, only those least like the bot's are weighed."""
    if not session.coach.is_trained:
        return []
    policies = {
        at: session.coach.hint(session.env_at(at)).policy
        for at, step in enumerate(session.steps)
        if step.seat == seat and not step.forced
    }
    likelihoods = {at: policy[session.steps[at].move] for at, policy in policies.items()}
    doubtful = sorted(
        (at for at in policies if likelihoods[at] < _BOTS_OWN_CHOICE), key=likelihoods.__getitem__
    )
    weighed = (_weigh(session, at, list(policies[at])) for at in doubtful[:_MOST_MOVES_WEIGHED])
    return sorted(filter(None, weighed), key=lambda mistake: -mistake.cost)[:count]


def _weigh(session: Session, position: int, favourites: list[str]) -> Mistake | None:
    """Play the move and the bot's favourites out, on the same redeals."""
    game, env, played = session.game, session.env_at(position), session.steps[position].move
    rivals = [move for move in favourites if move != played][:_RIVAL_MOVES]
    moves = np.array([game.action_names.index(move) for move in (played, *rivals)])
    rng = np.random.default_rng(position)
    returns = rollout_returns(session.coach.bot, env.get_state(), moves, _REDEALS, rng)
    gains = (returns[1:] - returns[0]) / 2
    best = int(gains.mean(axis=1).argmax())
    cost, noise = float(gains[best].mean()), float(gains[best].std()) / _REDEALS**0.5
    return Mistake(position, played, rivals[best], cost) if cost >= max(_LEAST_COST, 2 * noise) else None
