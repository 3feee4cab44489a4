"""Looking back over a game: one seat's chance to win, and the moves that cost it most.

Both judge by what the seat knew at the time, so a good move that met bad luck costs nothing.
"""

from dataclasses import dataclass

import numpy as np

from matclash_agents.bots.playouts import FIVE_CHOICES
from matclash_app.reasons.finding import find_reason
from matclash_app.reasons.reason import NO_REASON, sentence
from matclash_app.session.session import Session
from matclash_env.aec import GameEnv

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


def costliest(session: Session, seat: int, count: int = 3, since: int = 0) -> list[Mistake]:
    """The seat's worst moves from a position on, worst first.

    In a long game, only those least like the bot's are weighed.
    """
    if not session.coach.is_trained:
        return []
    policies = {
        at: session.coach.first_thought(session.env_at(at))
        for at, step in enumerate(session.steps)
        if step.seat == seat and not step.forced and at >= since
    }
    likelihoods = {at: policy[session.steps[at].move] for at, policy in policies.items()}
    doubtful = sorted(
        (at for at in policies if likelihoods[at] < _BOTS_OWN_CHOICE), key=likelihoods.__getitem__
    )
    weighed = (_weigh(session, at, list(policies[at])) for at in doubtful[:_MOST_MOVES_WEIGHED])
    return sorted(filter(None, weighed), key=lambda mistake: -mistake.cost)[:count]


def in_words(session: Session, mistake: Mistake) -> tuple[str, str]:
    """The move and the better one, each as a whole action. The bot finishes one that has only begun."""
    guide, steps = session.game.guide, session.steps
    seat = steps[mistake.position].seat
    start = mistake.position
    while start and steps[start - 1].seat == seat:
        if not guide.is_partial(steps[start - 1].move, session.view(seat, start - 1)):
            break
        start -= 1

    def whole_action(moves: list[str]) -> str:
        env, labels, is_partial = GameEnv(session.game), [], True
        env.set_state(session.env_at(start).get_state()[0])
        while is_partial:
            view = env.view(env.agent_selection)
            move = moves.pop(0) if moves else next(iter(session.coach.first_thought(env)))
            labels.append(guide.action_label(move, view))
            if is_partial := guide.is_partial(move, view):
                env.step(session.game.action_names.index(move))
        return " \u2192 ".join(labels)

    played = [step.move for step in steps[start:]]
    better = [*played[: mistake.position - start], mistake.better]
    return whole_action(played), whole_action(better)


def why(session: Session, mistake: Mistake) -> str:
    """One sentence on what the better move changes."""
    env, rng = session.env_at(mistake.position), np.random.default_rng([mistake.position, 2])
    told = find_reason(session.coach.analyst, env, mistake.better, mistake.move, rng)
    view = env.view(env.agent_selection)
    return sentence(told.reason, session.game, view, mistake.better, mistake.move) if told else NO_REASON


def _weigh(session: Session, position: int, favourites: list[str]) -> Mistake | None:
    """Play the move and the bot's favourites out, on the same redeals."""
    env, played = session.env_at(position), session.steps[position].move
    rivals = [move for move in favourites if move != played][:_RIVAL_MOVES]
    rng = np.random.default_rng(position)
    points = session.coach.analyst.play_out(env, [played, *rivals], _REDEALS, rng, FIVE_CHOICES).points
    gains = points[1:] - points[0]
    best = int(gains.mean(axis=1).argmax())
    cost, noise = float(gains[best].mean()), float(gains[best].std()) / _REDEALS**0.5
    return Mistake(position, played, rivals[best], cost) if cost >= max(_LEAST_COST, 2 * noise) else None
