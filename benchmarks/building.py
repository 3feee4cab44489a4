"""`build` beside MAP-Elites (pyribs) and a hill-climb, with equal games and one pilot.

python benchmarks/building.py --tune     # the peers' settings, on a pool that is not reported
python benchmarks/building.py            # ten pools
"""

import argparse
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from ribs.archives import GridArchive
from ribs.emitters import GaussianEmitter
from ribs.schedulers import Scheduler

from matclash_agents.bots.loading import load_for
from matclash_agents.evaluation.matches import play_games
from matclash_agents.parallel.jobs import Workers
from matclash_agents.parallel.serialization import on_one_thread
from matclash_audit.building.pool import Pilot, Pool
from matclash_audit.building.request import read_limits
from matclash_audit.building.rounds import best_deck
from matclash_env.own_decks import deal_from
from matclash_env.registry import load_game
from tables import row, share, table

KINDS, GENERATION, TUNING_POOL = 50, 256, 100
HILL_CLIMB = {"games_each": 32, "moved": 8, "plays_itself": True}
MAP_ELITES = {"games_each": 32, "sigma": 2.5}


def pool_of(seed: int) -> Pool:
    """The cards of `junkyard_gangs` with other numbers, and more like them. Its own list is the opponent."""
    rng, config = np.random.default_rng(seed), load_game("scraplords", "junkyard_gangs").full_config()
    cards = config["cards"]
    for number, index in enumerate(rng.choice(len(cards), KINDS - len(cards), replace=False)):
        cards.append(cards[index] | {"name": f"extra {number}", "count": 0})
    for card in cards:
        for key in ("attack", "defense", "bonus"):
            if card.get(key):
                card[key] = max(1, card[key] + int(rng.integers(-1, 2)))
    opponent = {card["name"]: config["deck"].get(card["name"], card["count"]) for card in cards}
    return Pool.of(load_game("scraplords", config | {"deck": {}}), [opponent])


class Field:
    """One pool, and games in it for the peers."""

    def __init__(self, seed: int, games: int) -> None:
        self.pool, self.games, self.seed = pool_of(seed), games, seed
        self.limits = read_limits(self.pool, None, 4, None, None, None)
        [self.opponent] = self.pool.opponents.values()
        self.rng = np.random.default_rng(seed)

    def points(self, decks: np.ndarray, rival: np.ndarray, each: int) -> np.ndarray:
        """As (decks, games), with all the decks on the same deals, in both seats."""
        game = self.pool.table(decks[0], rival)
        pairs = np.stack([np.repeat(decks, each, axis=0), np.tile(rival, (len(decks) * each, 1))], axis=1)
        pairs[1::2] = pairs[1::2, ::-1]
        seeds = np.tile(np.repeat(self.rng.integers(2**63, size=each // 2, dtype=np.uint64), 2), len(decks))
        bot = load_for(game, "general", 0)
        firsts = play_games(game, [bot], seeds, self.rng, start=deal_from(game, pairs, seeds)).points
        return np.where(np.arange(len(pairs)) % 2, 1 - firsts, firsts).reshape(len(decks), each)

    def match(self, deck: np.ndarray, rival: np.ndarray, games: int) -> np.ndarray:
        return self.points(deck[np.newaxis], rival, games).reshape(-1, 2).mean(axis=1)

    def ours(self) -> np.ndarray:
        pilot = Pilot(self.pool, "general", Workers(1))
        return best_deck(pilot, self.limits, self.games, np.random.SeedSequence(self.seed), lambda _: None)

    def hill_climb(self, games_each: int, moved: int, plays_itself: bool) -> np.ndarray:
        """From the pool's own list. Each child has some copies replaced; the best child may take over."""
        deck = self.limits.nearest(self.opponent[np.newaxis].astype(float))[0]
        for _ in range(self.games // GENERATION):
            decks = np.array([self._changed(deck, moved) for _ in range(GENERATION // games_each)])
            if not plays_itself:
                decks[0] = deck
            rates = self.points(decks, deck if plays_itself else self.opponent, games_each).mean(axis=1)
            if not plays_itself or rates.max() > 0.5:
                deck = decks[rates.argmax()]
        return deck

    def _changed(self, deck: np.ndarray, moved: int) -> np.ndarray:
        """Whole kinds go and come, which is easier to measure than single copies."""
        child = deck.copy()
        for change, room in ((-1, deck), (1, None)):
            room, left = self.limits.most - child if room is None else room, moved
            for card in self.rng.permutation(len(deck)):
                copies = min(left, room[card])
                child[card], left = child[card] + change * copies, left - copies
        return child

    def map_elites(self, games_each: int, sigma: float) -> np.ndarray:
        """Its cells are a deck's share of characters and their mean attack. The best elites play again."""
        cards = self.pool.game.config.cards
        is_character = np.array([card.type == "character" for card in cards])
        attacks = np.array([card.attack for card in cards])
        archive = GridArchive(solution_dim=KINDS, dims=[5, 5], ranges=[(0.3, 0.8), (1, 2.5)], seed=self.seed)
        emitter = GaussianEmitter(
            archive, sigma=sigma, x0=np.full(KINDS, 1.5), batch_size=GENERATION // games_each, seed=self.seed
        )
        scheduler, playoff = Scheduler(archive, [emitter]), 2 * GENERATION
        for _ in range((self.games - playoff) // GENERATION):
            decks = self.limits.nearest(scheduler.ask())
            characters = decks @ is_character
            measures = np.column_stack([characters / self.limits.size, decks @ attacks / characters.clip(1)])
            scheduler.tell(self.points(decks, self.opponent, games_each).mean(axis=1), measures)
        elites = archive.data()
        decks = self.limits.nearest(elites["solution"][np.argsort(-elites["objective"])[:8]])
        return decks[self.points(decks, self.opponent, playoff // 8).mean(axis=1).argmax()]


def tune(games: int, match_games: int) -> None:
    field = Field(TUNING_POOL, games)
    ours = field.ours()
    grids: list[tuple[Callable[..., np.ndarray], dict[str, tuple[Any, ...]]]] = [
        (field.hill_climb, {"games_each": (32,), "moved": (8, 20), "plays_itself": (False, True)}),
        (field.map_elites, {"games_each": (16, 32), "sigma": (1.0, 2.5)}),
    ]
    table("peer", "settings", "against the opponent", "against build's deck")
    for peer, grid in grids:
        for values in itertools.product(*grid.values()):
            deck = peer(**(settings := dict(zip(grid, values, strict=True))))
            rates = (share(field.match(deck, rival, match_games)) for rival in (field.opponent, ours))
            row(peer.__name__, settings, *rates)


def compare(pools: int, games: int, match_games: int) -> None:
    table("pool", "build", "hill-climb", "MAP-Elites", "build against hill-climb", "build against MAP-Elites")
    for seed in range(pools):
        field = Field(seed, games)
        ours, *peers = decks = field.ours(), field.hill_climb(**HILL_CLIMB), field.map_elites(**MAP_ELITES)
        rates = [share(field.match(deck, field.opponent, match_games)) for deck in decks]
        row(seed, *rates, *(share(field.match(ours, peer, match_games)) for peer in peers))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--pools", type=int, default=10)
    parser.add_argument("--games", type=int, default=6144, help="for each search")
    parser.add_argument("--match-games", type=int, default=400)
    options = parser.parse_args()
    with on_one_thread():
        if options.tune:
            tune(options.games, options.match_games)
        else:
            compare(options.pools, options.games, options.match_games)
