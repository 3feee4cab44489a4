"""Fit the belief that weights `search`'s redeals: `python -m matclash_training.belief_fitting GAME`.

It learns from the shipped bot's own games, so fit it again whenever that bot changes.
"""

import hashlib
import sys
from collections.abc import Iterator

import numpy as np
import torch
from torch import nn

from matclash_agents.bots.belief import Belief, belief_path, write_belief
from matclash_agents.bots.bot import Bot
from matclash_agents.bots.loading import load_for, shipped_checkpoint
from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.registry import load_game
from matclash_training.ppo.policy import as_array

UPDATES = 2500
_GAMES = 1024
_WIDTH = 128
_LEARNING_RATE = 3e-3


def fit_belief(game: Game, bot: Bot, updates: int, seed: int = 0) -> tuple[Belief, float]:
    """The belief, and its last losses: log 2 (0.693) would mean that play tells nothing."""
    torch.manual_seed(seed)
    linears = [nn.Linear(2 * game.layout.size, _WIDTH), nn.Linear(_WIDTH, _WIDTH), nn.Linear(_WIDTH, 1)]
    model = nn.Sequential(linears[0], nn.ReLU(), linears[1], nn.ReLU(), linears[2])
    optimiser = torch.optim.Adam(model.parameters(), _LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, updates)
    losses = []
    for _, (true, redealt) in zip(range(updates), _examples(game, bot, seed), strict=False):
        # Only the difference within one position matters, so that is all that it has to learn.
        loss = nn.functional.softplus(model(redealt) - model(true)).mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
    return Belief([(as_array(linear.weight), as_array(linear.bias)) for linear in linears]), float(
        np.mean(losses[-100:])
    )


def _examples(game: Game, bot: Bot, seed: int) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    """Wherever there is a choice: the mover's observation beside the opponent's, true and redealt."""
    rng, batch, choices = np.random.default_rng(seed), Batch(game, _GAMES, seed), Batch(game, 1)
    out = batch.reset()
    while True:
        rows = np.flatnonzero(np.count_nonzero(out.action_mask, axis=1) > 1)
        if len(rows):
            seen = choices.set_state(batch.get_state(rows))
            true = np.hstack([seen.observation, choices.observe(1 - seen.player)])
            choices.redeal(seen.player, rng.integers(2**64, size=len(rows), dtype=np.uint64))
            redealt = np.hstack([seen.observation, choices.observe(1 - seen.player)])
            yield torch.from_numpy(true), torch.from_numpy(redealt)
        out = batch.step(bot.choose(batch, out, np.arange(_GAMES), rng))


def main(name: str) -> None:
    game = load_game(name)
    belief, loss = fit_belief(game, load_for(game, "ppo", 0), UPDATES)
    fitted_to = hashlib.sha256(shipped_checkpoint(game).read_bytes()).hexdigest()
    write_belief(belief_path(game), game, belief, {"bot_sha256": fitted_to})
    print(f"{belief_path(game)}: loss {loss:.3f}")


if __name__ == "__main__":
    main(sys.argv[1])
