"""How fast a bot trains against a mixture, beside one opponent: `python benchmarks/mixtures.py [GAME]`."""

import sys
import tempfile
import time
from pathlib import Path

from matclash_training import train

STEPS = 1_000_000
RECIPE = {"threads": 1, "evaluation_games": 2}
OPPONENTS = {
    "ppo": "ppo",
    "a mixture of 3 kinds": "mix:ppo=0.5,heuristic=0.3,random=0.2",
    "a mixture of 8 networks": "mix:" + ",".join(["ppo=1"] * 8),
}


def steps_a_cpu_second(game: str, opponent: str) -> float:
    """From the end of the first rollout, so that no compiling counts."""
    marks: list[tuple[int, float]] = []
    with tempfile.TemporaryDirectory() as folder:
        train(
            game,
            STEPS,
            Path(folder),
            recipe=RECIPE,
            opponent=opponent,
            on_progress=lambda steps, *_: marks.append((steps, time.process_time())),
        )
    return (marks[-1][0] - marks[0][0]) / (marks[-1][1] - marks[0][1])


if __name__ == "__main__":
    for name, bot in OPPONENTS.items():
        speed = steps_a_cpu_second(sys.argv[1] if sys.argv[1:] else "folkstyle", bot)
        print(f"against {name}: {speed:,.0f} steps a CPU second", flush=True)
