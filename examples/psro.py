"""PSRO: grow a population by best responses to its equilibrium. `python psro.py GAME FOLDER [ROUNDS]`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matclash_agents
import matclash_training


def psro(
    game: str, folder: Path, rounds: int = 8, steps: int = 1_000_000, games: int = 4000, **settings: Any
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each round's equilibrium as a bot's name, and the match of the response that was trained against it."""
    population, mixture, config = ["random"], "mix:random=1", settings.get("config")
    for number in range(rounds):
        out = folder / f"round_{number}"
        response = matclash_training.train(game, steps, out, opponent=mixture, seed=number, **settings)
        population.append(response["checkpoint"])
        yield mixture, matclash_agents.evaluate(game, population[-1], mixture, games, config=config)
        shares = matclash_agents.arena(game, population, games, config=config, workers=1)["nash"]
        mixture = "mix:" + ",".join(f"{bot}={share:.4f}" for bot, share in shares.items() if share > 1e-4)


if __name__ == "__main__":
    for equilibrium, match in psro(sys.argv[1], Path(sys.argv[2]), *map(int, sys.argv[3:4])):
        low, high = match["interval"]
        print(f"A response wins {match['win_rate']:.1%} ({low:.1%} to {high:.1%}) against {equilibrium}")
