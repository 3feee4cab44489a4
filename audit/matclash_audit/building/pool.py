"""A pool of cards, the decks to beat, and games between any decks of theirs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_agents.bots.loading import load_for
from matclash_agents.evaluation.deck_lists import DeckList, cards_of, read_decks, shared_config
from matclash_agents.evaluation.matches import play_games
from matclash_agents.parallel.jobs import Workers
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_env.own_decks import deal_from

MAX_OPPONENTS = 32
_GAMES_A_JOB = 512
"""Fixed, so that the result does not depend on the number of workers."""


@dataclass(frozen=True)
class Pool:
    """A deck is an array of copies, with a place for each card of `config`."""

    game: Game
    """As the user gave it. Its cards are the pool."""
    config: dict[str, Any]
    """With the opponents' own cards too."""
    places: dict[str, int]
    """Of the pool's cards."""
    opponents: dict[str, Array]

    @classmethod
    def of(cls, game: Game, against: Sequence[Any] | Mapping[str, Any]) -> "Pool":
        decks = read_decks(game, against)
        if not 1 <= len(decks) <= MAX_OPPONENTS:
            raise InputError(f"against: expected 1 to {MAX_OPPONENTS} decks, but found {len(decks)}")
        # A card that an opponent defines otherwise is renamed. Numbers find the pool's again.
        cards = cards_of(game)
        counted_off = DeckList("the pool", {name: number for number, name in enumerate(cards, 1)}, cards)
        config, (numbers, *counts) = shared_config(game, [counted_off, *decks])
        names = [card["name"] for card in config["cards"]]
        place_of = {number: names.index(name) for name, number in numbers.items()}
        return cls(
            game,
            config,
            {name: place_of[number] for name, number in counted_off.counts.items()},
            {
                deck.name: np.array([own.get(name, 0) for name in names], np.int16)
                for deck, own in zip(decks, counts, strict=True)
            },
        )

    def array(self, counts: Mapping[str, int]) -> Array:
        deck = np.zeros(len(self.config["cards"]), np.int16)
        for name, count in counts.items():
            deck[self.places[name]] = count
        return deck

    def counts(self, deck: Array) -> dict[str, int]:
        return {name: int(deck[place]) for name, place in self.places.items() if deck[place]}

    def table(self, first: Array, second: Array) -> Game:
        """The game between two decks."""
        names = [card["name"] for card in self.config["cards"]]
        decks = [
            {n: int(count) for n, count in zip(names, deck, strict=True) if count} for deck in (first, second)
        ]
        return type(self.game)(self.config | {"decks": decks}, source="the decks together")


@dataclass(frozen=True)
class Pilot:
    """One bot, at both seats."""

    pool: Pool
    bot: Any
    workers: Workers

    def play(self, table: Game, ours: Array, theirs: Array, chance: np.random.SeedSequence) -> Array:
        """Our points in a game for each row. We have seat 0 in the even ones, and two games share a deal.

        A bot that reads the decks is made for `table`, so that should be typical of them.
        """
        [points] = self.play_each([(table, ours, theirs)], chance)
        return points

    def match(self, decks: Sequence[Array], games: int, chance: np.random.SeedSequence) -> Array:
        """Each deck's points against each opponent, as (decks, opponents, deals, 2), on the same deals."""
        opponents = list(self.pool.opponents.values())
        each = 2 * math.ceil(games / len(opponents) / 2)
        points = []
        for deck in decks:
            ours = np.tile(deck, (each, 1))
            series = [(self.pool.table(deck, one), ours, np.tile(one, (each, 1))) for one in opponents]
            points.append(self.play_each(series, chance))
        return np.array(points).reshape(len(decks), len(opponents), -1, 2)

    def play_each(
        self, series: Sequence[tuple[Game, Array, Array]], chance: np.random.SeedSequence
    ) -> list[Array]:
        jobs, owners = [], []
        for index, (table, ours, theirs) in enumerate(series):
            pairs = np.stack([ours, theirs], axis=1)
            pairs[1::2] = pairs[1::2, ::-1]
            parts = max(math.ceil(len(pairs) / _GAMES_A_JOB), 1 if len(series) > 1 else 2)
            length = 2 * math.ceil(len(pairs) / parts / 2)
            for start in range(0, len(pairs), length):
                own = np.random.SeedSequence(chance.entropy, spawn_key=(*chance.spawn_key, index, start))
                jobs.append((table, self.bot, pairs[start : start + length], own))
                owners.append(index)
        played = self.workers.map(_play, jobs)
        return [
            np.concatenate([points for points, owner in zip(played, owners, strict=True) if owner == index])
            for index in range(len(series))
        ]


def _play(table: Game, bot: Any, pairs: Array, chance: np.random.SeedSequence) -> Array:
    """The points of seat 0 in the even games, and of seat 1 in the odd ones."""
    rng = np.random.default_rng(chance)
    seeds = np.repeat(rng.integers(2**63, size=len(pairs), dtype=np.uint64), 2)[: len(pairs)]
    bots = [load_for(table, bot, int(seeds[0]))]
    if bots[0].stateful:  # It remembers one side of each game.
        bots.append(load_for(table, bot, int(seeds[0]) ^ 1))
    players = [each.player(len(pairs)) for each in bots]
    points = play_games(table, players, seeds, rng, start=deal_from(table, pairs, seeds)).points
    return points if len(players) == 2 else np.where(np.arange(len(pairs)) % 2, 1 - points, points)
