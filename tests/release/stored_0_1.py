"""Small files of each kind that users could store with 0.1.0, and what they hold."""

import json
import shutil
from pathlib import Path

import yaml

import matclash_agents
import matclash_env
import matclash_training
from release.pins import CHANGED_CONFIGS, PINS, matclash, printed_by

STORED = PINS / "0.1.0" / "stored"
TINY = {"games": 16, "rollout": 16, "minibatch": 128, "trunk": [8], "evaluation_games": 20, "threads": 1}
STEPS = 1024
RUNS = {
    "adam": ("folkstyle", {"config": {"deck": {"pin": 3}}, "opponent": "heuristic"}, {"policy_head": [4]}),
    "soap": ("freestyle", {"config": "small"}, {"optimizer": "soap", "anchor": 0.1, "pool_share": 0.5}),
    "symmetric": ("scuffle", {}, {"symmetric": True, "lead_reward": [0.5, 0]}),
}
AUDIT = "audit folkstyle --config beasts.yaml --against default --quick --effort 0.02 --workers 1 --out audit"


def policies(game):
    """What the stored checkpoint would do at some positions of the stored replay."""
    replay = yaml.safe_load(Path(f"replays/{game}-changed.yaml").read_text())
    env, found = matclash_env.make(game, f"configs/{game}.yaml"), []
    bot = matclash_agents.load(f"checkpoints/{game}.safetensors", game, f"configs/{game}.yaml")
    env.reset(seed=replay["seed"])
    for move in replay["moves"][:8]:
        found.append(bot.policy(env))
        env.step(env.action_names.index(move))
    return found


def write():
    expected = {"views": {}, "policies": {}, "runs": {}}
    for name in ("configs", "replays", "checkpoints"):
        Path(name).mkdir()
    for game, config in CHANGED_CONFIGS.items():
        path = Path(f"configs/{game}.yaml")
        path.write_text(json.dumps(config))
        path.write_text(printed_by(f"games {game} --config {path}"))
        for label, option in {"default": "", "changed": f"--config {path}"}.items():
            replay = f"replays/{game}-{label}.yaml"
            matclash(f"eval {game} heuristic random --games 2 --seed 3 --save-replay {replay} {option}")
            expected["views"][replay] = matclash(f"replay {replay}")
        run = matclash_training.train(game, STEPS, "run", config=config, recipe=TINY)
        Path(run["checkpoint"]).rename(f"checkpoints/{game}.safetensors")
        shutil.rmtree("run")
        expected["policies"][game] = policies(game)
    for name, (game, options, recipe) in RUNS.items():
        recipe = TINY | recipe | {"snapshot_every": STEPS // 2, "evaluate_every": STEPS // 2}
        expected["runs"][name] = matclash_training.train(
            game, STEPS, f"runs/{name}", recipe=recipe, **options
        )
    Path("tiny.yaml").write_text(json.dumps(TINY))
    matclash(
        f"train folkstyle --steps {STEPS} --recipe tiny.yaml --vary entropy=0,0.1 --workers 1 --out sweep"
    )
    Path("beasts.yaml").write_text("deck: {mat_beast: 8}\n")
    matclash(AUDIT)
    example = Path(matclash_env.__file__).parents[1] / "examples" / "own_game" / "sparring"
    shutil.copytree(example, "sparring", ignore=shutil.ignore_patterns("__pycache__"))
    Path("expected.json").write_text(json.dumps(expected, indent=1) + "\n")
