"""Seeded games as lines of text, played through public calls alone.

A move's line holds the seat and its action, digests of both seats' observations before the move, and the
legal actions. No bot has a say in what is compared.
"""

import hashlib
import json
import random

import numpy as np

import matclash_agents
import matclash_env
from release.pins import CHANGED_CONFIGS, PINS, matclash, write_lines

AGENTS = ("player_0", "player_1")
FEWEST_MOVES = 250
BULK_ROWS, BULK_STEPS, BULK_LINE = 128, 600, 50


def digest(*arrays):
    whole = b"".join((np.asarray(array, np.float32) + 0).astype("<f4").tobytes() for array in arrays)
    return hashlib.sha256(whole).hexdigest()[:8]


def layout_lines(env):
    box = env.observation_space("player_0")["observation"]
    lines = [f"action {index} {name}" for index, name in enumerate(env.action_names)]
    for name, at in env.observation_fields.items():
        lines.append(f"field {at.start}:{at.stop} {name} | bounds {digest(box.low[at], box.high[at])}")
    return lines


def chosen_games(game, config):
    """The moves of some whole games, by seed. The seats take turns at playing well, so that games go deep."""
    env, heuristic = matclash_env.make(game, config), matclash_agents.load("heuristic", game, config)
    games = {}
    while sum(map(len, games.values())) < FEWEST_MOVES or len(games) < 2:
        seed = len(games) + 1
        rng, games[seed] = random.Random(seed), []
        env.reset(seed=seed)
        while not env.terminations["player_0"]:
            policy = heuristic.policy(env)
            plays_well = rng.random() < (0.8 if env.agent_selection == AGENTS[seed % 2] else 0.3)
            move = rng.choice([name for name in policy if policy[name] or not plays_well])
            games[seed].append(move)
            env.step(env.action_names.index(move))
    return games


def games_in(lines):
    games = {}
    for word, rest, *_ in map(str.split, lines):
        if word == "seed":
            moves = games[int(rest)] = []
        elif word in AGENTS:
            moves.append(rest)
    return games


def game_lines(game, config, games):
    env, lines = matclash_env.make(game, config), []

    def seen():
        return " ".join(digest(env.observe(each)["observation"]) for each in AGENTS)

    for seed, moves in games.items():
        env.reset(seed=seed)
        lines.append(f"seed {seed}")
        for move in moves:
            agent = env.agent_selection
            legal = [env.action_names[index] for index in np.flatnonzero(env.observe(agent)["action_mask"])]
            lines.append(f"{agent} {move} | seen {seen()} | legal {' '.join(legal)}")
            if move not in legal:
                return lines
            env.step(env.action_names.index(move))
        result = env.infos["player_0"].get("result", {})
        lines.append(f"end {result.get('how')} | seen {seen()} | winner {result.get('winner')}")
        env.reset()
        lines.append(f"next deal | seen {digest(*(env.observe(each)['observation'] for each in AGENTS))}")
    return lines


def bulk_lines(game, config):
    """Many more games through the batch. Each row has its own likes, so that some reach the rare rules."""
    batch, bits = matclash_env.make_batch(game, BULK_ROWS, config, seed=7, threads=1), np.random.PCG64(7)
    out, lines, digests, ended = batch.reset(), [], [], 0
    likes = 1 << (bits.random_raw(out.action_mask.shape) % 10).astype(np.int64)
    for step in range(1, BULK_STEPS + 1):
        totals = (likes * (out.action_mask != 0)).cumsum(axis=1)
        drawn = (bits.random_raw(BULK_ROWS) % totals[:, -1].astype(np.uint64)).astype(np.int64)
        out = batch.step((totals > drawn[:, np.newaxis]).argmax(axis=1))
        digests.append(digest(out.observation, out.action_mask, out.player, out.rewards, out.how))
        ended += out.terminated.sum()
        if step % BULK_LINE == 0:
            so_far = hashlib.sha256("".join(digests).encode()).hexdigest()[:8]
            lines.append(f"batch step {step} | games ended {ended} | seen {so_far}")
    return lines


def all_lines(game, config, games):
    layout = layout_lines(matclash_env.make(game, config))
    return [*layout, *game_lines(game, config, games), *bulk_lines(game, config)]


def write(folder):
    """Each shipped config, a changed one and a random one, unless an earlier release has pinned it."""
    for listed in matclash("games")["games"]:
        name, game = listed["name"], f"{listed['name']}-v{listed['version']}"
        configs = {each: each for each in listed["configs"]}
        configs |= {"default": None, "changed": CHANGED_CONFIGS[name]}
        if not name.endswith("_dual"):
            drawn = [matclash_env.random_config(name, seed) for seed in range(40)]
            configs["random"] = max(drawn, key=_different_words)
        for label, config in configs.items():
            if not any(PINS.glob(f"*/playthroughs/{name}-{label}.txt")):
                full = matclash_env.make(game, config).config
                head = [f"game {game}", f"config {json.dumps(config)}", f"full {json.dumps(full)}"]
                lines = all_lines(game, config, chosen_games(game, config))
                write_lines(folder / f"{name}-{label}.txt", head + lines)


def _different_words(config):
    return len(set(json.dumps(config).split()))
