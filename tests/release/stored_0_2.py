"""Small files of each kind that is new in 0.2.0, and what they hold. The store has a module of its own."""

import json
import shutil
from pathlib import Path

import yaml

import matclash_agents
import matclash_env
import matclash_training
from release.pins import CHANGED_CONFIGS, PINS, matclash
from release.stored_0_1 import STEPS, TINY

STORED = PINS / "0.2.0" / "stored"
EXPANSIONS = {"folkstyle": "expansion", "scuffle": "gambits", "scraplords": "junkyard_gangs"}
GENERAL = TINY | {"games": 96, "minibatch": 512, "optimizer": "adam"}
GENERAL_STEPS = 1536
NETWORKS = {"net": "release.networks:Net", "gru": "release.networks:Gru"}
POSITION = """
game: folkstyle
setup: {first: 1, hands: [[takedown, escape, escape, defense, reversal, momentum], null], draws: [null, pin]}
moves: [draw, takedown, end_turn, draw]
"""
BALANCE = (
    "balance folkstyle --config beasts.yaml --goal length=..24 --keep deck --keep cards"
    " --quick --effort 0.01 --workers 1 --out mended"
)
AUDIT = "audit folkstyle --config sheets/folkstyle-expansion.xlsx --quick --effort 0.01 --workers 1"
# Names that a sheet's reader, or a spreadsheet program, might take for something else.
ODD_NAMES = ["Total Domination", "619", "Deck size", "=Slam", "Name", "Подсечка", "No, really", "TRUE"]


def policies(bot, replay):
    """What the bot would do at some positions of the replay."""
    replay = yaml.safe_load(Path(replay).read_text("utf-8"))
    env, found = matclash_env.make(replay["game"], replay["config"]), []
    bot = matclash_agents.load(bot, replay["game"], replay["config"])
    env.reset(seed=replay["seed"])
    for move in replay["moves"][:12]:
        found.append(bot.policy(env))
        env.step(env.action_names.index(move))
    return found


def write():
    expected = {"sheets": _write_sheets(), "views": _write_replays(), "runs": {}}
    bots = _write_general_bots(expected["runs"]) | _write_own_networks(expected["runs"])
    expected["policies"] = {bot: [replay, policies(bot, replay)] for bot, replay in bots.items()}
    matclash("puzzles folkstyle --config expansion --count 2 --out puzzles.json")
    Path("beasts.yaml").write_text("deck: {mat_beast: 8}\n")
    matclash(BALANCE)
    expected["mended"] = matclash_env.make("folkstyle", "mended/balanced.yaml").config
    matclash(f"{AUDIT} --out audit")
    Path("expected.json").write_text(json.dumps(expected) + "\n")


def _write_sheets():
    odd = {"cards": {name: {"like": "takedown", "points": 3, "count": 1} for name in ODD_NAMES}}
    configs = {(game, name): name for game, name in EXPANSIONS.items()} | {("freestyle", "odd"): odd}
    configs |= {(game, "changed"): CHANGED_CONFIGS[game] for game in ("freestyle", "scuffle", "scraplords")}
    written = {}
    for (game, label), config in configs.items():
        written[f"{game}-{label}"] = matclash_env.make(game, config).config
        for suffix in ("xlsx", "csv", "tsv", "json"):
            matclash_env.export_config(game, f"sheets/{game}-{label}.{suffix}", config)
    return written


def _write_replays():
    views = {}
    for game, config in EXPANSIONS.items():
        path = f"replays/{game}.yaml"
        matclash(f"eval {game} heuristic heuristic --games 2 --seed 3 --config {config} --save-replay {path}")
        views[path] = matclash(f"replay {path}")
    return views


def _write_general_bots(runs):
    Path("decks").mkdir()
    shutil.copy("sheets/folkstyle-expansion.csv", "decks")
    for name, decks in {"random": "random", "folder": "decks"}.items():
        runs[name] = matclash_training.train(
            "folkstyle", GENERAL_STEPS, f"runs/{name}", recipe=GENERAL, decks=decks
        )
    shutil.rmtree("decks")
    bots = {f"runs/{name}": "replays/folkstyle.yaml" for name in ("random", "folder")}
    Path("checkpoints").mkdir()
    for game in ("scuffle", "scraplords"):
        run = matclash_training.train(game, GENERAL_STEPS, "run", recipe=GENERAL, decks="random")
        Path(run["checkpoint"]).rename(path := f"checkpoints/general-{game}.safetensors")
        shutil.rmtree("run")
        bots[path] = f"replays/{game}.yaml"
    return bots


def _write_own_networks(runs):
    recipe = {key: value for key, value in TINY.items() if key != "trunk"} | {"optimizer": "adam"}
    for name, network in NETWORKS.items():
        runs[name] = matclash_training.train(
            "folkstyle", STEPS, f"runs/{name}", config="expansion", recipe=recipe, network=network
        )
    matclash("export folkstyle runs/random --config expansion --out exported.onnx")
    bots = ["exported.onnx", *(f"runs/{name}@{network}" for name, network in NETWORKS.items())]
    return dict.fromkeys(bots, "replays/folkstyle.yaml")
