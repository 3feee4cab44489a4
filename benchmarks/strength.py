"""The shipped bots' figures, for docs/strength.md: `python benchmarks/strength.py PART [GAME ...]`."""

import argparse
import tempfile
from typing import Any

import numpy as np

import matclash_agents
import matclash_env
from matclash_agents.bots.bot import sample
from matclash_agents.bots.loading import load_network
from matclash_agents.bots.network import masked_weights
from matclash_env.registry import load_game
from tables import percent, row, table

SEED = 2026
BASELINE_GAMES = {"scuffle": 10_000, "grapple": 10_000, "scraplords": 5000}
EXPLOITER_STEPS = 20_000_000
CALIBRATION_GAMES = 2000


def result(match: dict[str, Any]) -> str:
    return percent(match["win_rate"], *match["interval"])


def baselines(games: list[str]) -> None:
    table(
        "game", "games", "`ppo` against `random`", "`ppo` against `heuristic`", "`heuristic` against `random`"
    )
    for game in games:
        count = BASELINE_GAMES.get(game, 20_000)
        pairs = [("ppo", "random"), ("ppo", "heuristic"), ("heuristic", "random")]
        row(
            f"`{game}`",
            f"{count:,}",
            *(result(matclash_agents.evaluate(game, *p, count, SEED)) for p in pairs),
        )


def exploiters(games: list[str]) -> None:
    from matclash_training import exploit

    table("game", "games", "the exploiter against `ppo`", "its start")
    for game in games:
        with tempfile.TemporaryDirectory() as folder:
            count = BASELINE_GAMES.get(game, 20_000)
            found = exploit(
                game, "ppo", EXPLOITER_STEPS, folder, games=count, seed=SEED, recipe={"threads": 1}
            )
        row(f"`{game}`", f"{found['games']:,}", result(found), found["start"])


def forecasts(game: str) -> tuple[np.ndarray, np.ndarray]:
    """At each real choice of the bot's games against itself: its chance to win, and what came of it."""
    network, rng = load_network(load_game(game), "ppo"), np.random.default_rng(SEED)
    batch = matclash_env.make_batch(game, CALIBRATION_GAMES, seed=SEED)
    out, live, rewards = batch.reset(), np.ones(CALIBRATION_GAMES, bool), np.zeros((CALIBRATION_GAMES, 2))
    noted = []
    while live.any():
        rows, actions = (
            np.flatnonzero(live & (out.action_mask.sum(axis=1) > 1)),
            out.action_mask.argmax(axis=1),
        )
        logits, values = network.outputs(out.observation[rows])
        noted.append((rows, out.player[rows], values.clip(-1, 1)))
        actions[rows] = sample(masked_weights(logits, out.action_mask[rows]), rng)
        out = batch.step(actions)
        rewards[live] = out.rewards[live]
        live &= out.how < 0
    rows, seats, values = map(np.concatenate, zip(*noted, strict=True))
    return (values + 1) / 2, (rewards[rows, seats] + 1) / 2


def calibration(games: list[str]) -> None:
    table("game", *(f"said {20 * fifth} to {20 * fifth + 20}%" for fifth in range(5)), "mean gap")
    for game in games:
        said, won = forecasts(game)
        fifths = [(said * 5).clip(max=4).astype(int) == fifth for fifth in range(5)]
        gap = sum(abs((said - won)[part].sum()) for part in fifths) / len(said)
        cells = (f"{said[part].mean():.0%}, won {won[part].mean():.0%}" for part in fifths)
        row(f"`{game}`", *cells, f"{gap:.1%}")


PARTS = {part.__name__: part for part in (baselines, exploiters, calibration)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("games", nargs="*", metavar="GAME", help="default: all")
    arguments = parser.parse_args()
    PARTS[arguments.part](arguments.games or list(matclash_env.GAMES))
