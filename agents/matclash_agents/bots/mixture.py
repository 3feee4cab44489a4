"""Several bots as one: each game is played by one of them, drawn by its share."""

import math
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from matclash_agents.bots.bot import Bot, NotesByEnv, Player, StatefulBot
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.state import Array
from matclash_env.errors import InputError, quoted

MAX_MEMBERS = 256
_PREFIX = "mix:"
_SHARE = re.compile(r"=([^=,]*)(?:,|$)")
_UNDRAWN = -1


def is_mixture(name: str) -> bool:
    """`mix:Bot` alone is a user's `module:attribute`."""
    return name.startswith(_PREFIX) and ("=" in name or "," in name)


def read_mixture(name: str) -> list[tuple[str, float]]:
    """Each bot's name and share. The folders of a sweep hold `=` and `,` too, so a path that exists wins."""
    members: list[tuple[str, float]] = []
    rest = name.removeprefix(_PREFIX)
    while rest.strip():
        ends = list(_SHARE.finditer(rest))
        if not ends or len(members) == MAX_MEMBERS:
            raise InputError(
                f"bot {quoted(name)}: expected up to {MAX_MEMBERS} bots, each with its share, as in "
                "mix:ppo=0.7,heuristic=0.3"
            )
        paths = [end for end in ends if os.path.exists(rest[: end.start()].strip().partition("@")[0])]  # noqa: PTH110
        end = paths[-1] if paths else ends[0]
        members.append((rest[: end.start()].strip(), _read_share(name, end[1])))
        rest = rest[end.end() :]
    if not any(share for _, share in members):
        raise InputError(f"bot {quoted(name)}: some bot needs a share above 0")
    return members


def _read_share(name: str, text: str) -> float:
    try:
        if 0 <= (share := float(text)) < math.inf:
            return share
    except ValueError:
        pass
    raise InputError(f"bot {quoted(name)}: a share is a number from 0 up, not {quoted(text)}")


class _Draw(NamedTuple):
    deal: int
    steps: int
    """The game's, when the bot was last asked."""
    member: Bot


class MixtureBot(StatefulBot):
    """Each seat has a draw of its own."""

    def __init__(self, name: str, members: Sequence[Bot], shares: Sequence[float], seed: int | None) -> None:
        super().__init__(name, members[0].game, seed)
        self.members = [member for member, share in zip(members, shares, strict=True) if share]
        self.shares = np.array([share for share in shares if share]) / max(shares)
        self.shares /= self.shares.sum()
        self.travels = all(member.travels for member in self.members)
        self.deals_at_once = min(member.deals_at_once for member in self.members)
        self._draws = NotesByEnv[dict[str, _Draw]]()

    def player(self, games: int) -> Player:
        return _MixturePlayer([member.player(games) for member in self.members], self.shares, games)

    def weights_in(self, env: GameEnv, observations: Array, masks: Array, rng: np.random.Generator) -> Array:
        return self._member_in(env, rng).weights_in(env, observations, masks, rng)

    def values_in(self, env: GameEnv, observations: Array, masks: Array) -> Array | None:
        return self._member_in(env, self.rng).values_in(env, observations, masks)

    def _member_in(self, env: GameEnv, rng: np.random.Generator) -> Bot:
        """It is kept while the env's game goes forward."""
        state, draws = env.get_state().record(), self._draws.setdefault(env, {})
        last = draws.get(env.agent_selection)
        if last is not None and last.deal == state.seed and last.steps <= state.steps:
            member = last.member
        else:
            member = self.members[rng.choice(len(self.members), p=self.shares)]
        draws[env.agent_selection] = _Draw(int(state.seed), int(state.steps), member)
        return member


class _MixturePlayer(Player):
    def __init__(self, players: list[Player], shares: Array, games: int) -> None:
        self._players, self._shares = players, shares
        self._drawn = np.full((games, 2), _UNDRAWN)
        self.sees_forced_moves = any(player.sees_forced_moves for player in players)

    def follow(
        self, batch: Batch, out: BatchStep, actions: Array | None = None, games: Array | None = None
    ) -> None:
        new = np.arange(batch.size) if actions is None else np.flatnonzero(out.how >= 0)
        self._drawn[new if games is None else games[new]] = _UNDRAWN
        for player in self._players:
            player.follow(batch, out, actions, games)

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        whose = games, out.player[rows]
        drawn = self._drawn[whose]
        if (is_new := drawn == _UNDRAWN).any():
            drawn[is_new] = rng.choice(len(self._players), is_new.sum(), p=self._shares)
            self._drawn[whose] = drawn
        weights = out.action_mask[rows].astype(np.float32)
        is_choice = np.count_nonzero(weights, axis=1) > 1
        for index, player in enumerate(self._players):
            if (asked := (drawn == index) & (is_choice | player.sees_forced_moves)).any():
                weights[asked] = player.weigh(batch, out, rows[asked], games[asked], rng)
        return weights
