"""Seeded games as lines of text, played through public calls alone.

A move's line holds the seat and its action, digests of both seats' observations before the move, a digest
of what the other seat sees after a redeal for the mover, the heuristic's choices, and the legal actions.
"""

import hashlib
import json
import random

import numpy as np

import matclash_agents
import matclash_env
from release.pins import CHANGED_CONFIGS, matclash, write_lines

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


def game_lines(game, config):
    """Whole games through the AEC env. The seats take turns at playing well, so that games go deep."""
    env, heuristic = matclash_env.make(game, config), matclash_agents.load("heuristic", game, config)
    lines, seed = [], 0
    while len(lines) < FEWEST_MOVES or seed < 2:
        seed += 1
        rng = random.Random(seed)
        env.reset(seed=seed)
        lines.append(f"seed {seed}")
        while not env.terminations["player_0"]:
            agent = env.agent_selection
            policy = heuristic.policy(env)
            legal, best = list(policy), [name for name in policy if policy[name]]
            choices = best if rng.random() < (0.8 if agent == AGENTS[seed % 2] else 0.3) else legal
            move = choices[int(rng.random() * len(choices))]
            seen = " ".join(digest(env.observe(each)["observation"]) for each in AGENTS)
            hidden = env.redeal(agent, len(lines)).observe(AGENTS[1 - AGENTS.index(agent)])["observation"]
            lines.append(
                f"{agent} {move} | seen {seen} | redeal {digest(hidden)}"
                f" | heuristic {' '.join(best)} | legal {' '.join(legal)}"
            )
            env.step(env.action_names.index(move))
        seen = " ".join(digest(env.observe(each)["observation"]) for each in AGENTS)
        result = env.infos["player_0"]["result"]
        lines.append(f"end {result['how']} | seen {seen} | winner {result['winner']}")
        env.reset()
        lines.append(f"next deal | seen {digest(*(env.observe(each)['observation'] for each in AGENTS))}")
    return lines


def bulk_lines(game, config):
    """Many more games through the batch, to reach the rare rules. Half of the rows follow the heuristic."""
    batch = matclash_env.make_batch(game, BULK_ROWS, config, seed=7, threads=1)
    heuristic, bits = matclash_agents.load("heuristic", game, config), np.random.PCG64(7)
    out, lines, digests, ended = batch.reset(), [], [], 0
    for step in range(1, BULK_STEPS + 1):
        allowed = out.action_mask != 0
        allowed[::2] = heuristic.probabilities(out.observation[::2], out.action_mask[::2]) > 0
        nth = (bits.random_raw(BULK_ROWS) % allowed.sum(axis=1).astype(np.uint64)).astype(np.int64)
        out = batch.step((allowed.cumsum(axis=1) > nth[:, np.newaxis]).argmax(axis=1))
        digests.append(digest(out.observation, out.action_mask, out.player, out.rewards, out.how))
        ended += out.terminated.sum()
        if step % BULK_LINE == 0:
            so_far = hashlib.sha256("".join(digests).encode()).hexdigest()[:8]
            lines.append(f"batch step {step} | games ended {ended} | seen {so_far}")
    return lines


def all_lines(game, config):
    layout = layout_lines(matclash_env.make(game, config))
    return [*layout, *game_lines(game, config), *bulk_lines(game, config)]


def write(folder):
    for listed in matclash("games")["games"]:
        name, game = listed["name"], f"{listed['name']}-v{listed['version']}"
        configs = {each: each for each in listed["configs"]} | {
            "default": None,
            "changed": CHANGED_CONFIGS[name],
        }
        for label, config in configs.items():
            full = matclash_env.make(game, config).config
            head = [f"game {game}", f"config {json.dumps(config)}", f"full {json.dumps(full)}"]
            write_lines(folder / f"{name}-{label}.txt", head + all_lines(game, config))
