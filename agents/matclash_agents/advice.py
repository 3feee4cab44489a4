"""What a bot would do in a position from a real table."""

import os
import warnings
from typing import Any

from matclash_agents.bots.loading import check_network_is_used, load_for, load_teacher
from matclash_env.aec import AGENTS
from matclash_env.errors import InputWarning
from matclash_env.files.schema import read_seed
from matclash_env.replay import read_replay
from matclash_env.unknown_cards import position_of


def advise(
    file: str | os.PathLike[str], bot: Any = None, seed: int = 0, *, network: Any = None
) -> dict[str, Any]:
    """For the seat to move at the end of a replay, in which the cards that it has not seen may be null.

    The bot is `ppo` by default, or `heuristic` where no trained bot fits the cards.
    """
    replay, seed = read_replay(file), read_seed(seed)
    check_network_is_used([bot], network)
    if bot is not None:
        adviser = load_for(replay.game, bot, seed, network)
    elif (adviser := load_teacher(replay.game, seed)).name != "ppo":
        note = "no trained bot fits this game and deck, so the advice is from rules of thumb"
        warnings.warn(note, InputWarning, stacklevel=2)
    env = position_of(replay, with_history=adviser.stateful)
    return {
        "game": replay.game.versioned_name(),
        "bot": adviser.name,
        "seat": AGENTS.index(env.agent_selection),
        "position": env.render_for(env.agent_selection, "ansi"),
        "policy": dict(sorted(adviser.policy(env).items(), key=lambda move: -move[1])),
        "win_chance": adviser.win_chance(env),
    }
