"""`build` beside MAP-Elites (pyribs) and a hill-climb, with equal games and one pilot.

python benchmarks/building.py --tune     # the peers' settings, on a pool that is not reported
python benchmarks/building.py            # ten pools
"""

import argparse
from collections.abc import Callable
from typing import Any

import numpy as np
from ribs.archives import GridArchive
from ribs.emitters import EvolutionStrategyEmitter, GaussianEmitter, IsoLineEmitter
from ribs.schedulers import Scheduler

from matclash_agents.bots.loading import load_network
from matclash_agents.evaluation.matches import play_games
from matclash_agents.parallel.jobs import Workers
from matclash_agents.parallel.serialization import on_one_thread
from matclash_audit.building.pilot import Pilot, Referee, Results
from matclash_audit.building.pool import Field, Pool
from matclash_audit.building.request import read_limits
from matclash_audit.building.rounds import best_deck
from matclash_env.own_decks import deal_from
from matclash_env.registry import load_game
from pools import varied_pool
from tables import row, share, table

GENERATION, TUNING_POOL = 256, 100
HILL_CLIMB = {"games_each": 32, "moved": 8, "plays_itself": True}
MAP_ELITES = {"emitter": "cma", "games_each": 4, "sigma": 5.0, "stages": 1}
# Each setting in turn tries its other values, and keeps the best.
CHOICES = {
    "hill_climb": {"plays_itself": (True, False), "games_each": (16, 32, 64), "moved": (4, 8, 16)},
    "map_elites": {
        "emitter": ("gaussian", "line", "cma"),
        "stages": (1, 3),
        "games_each": (4, 16, 32),
        "sigma": (1.2, 2.5, 5.0),
    },
}


class Contest:
    """One pool, whose own list is the opponent. The peers learn from the lead too, as `build` does."""

    def __init__(self, seed: int, games: int) -> None:
        config = varied_pool(seed)
        own_list = {card["name"]: card["count"] for card in config["cards"]}
        self.pool, self.games, self.seed = Pool.of(load_game("scraplords", config), [own_list]), games, seed
        self.limits = read_limits(self.pool, None, 4, None, None, None)
        [self.opponent] = self.pool.opponents.values()
        self.rng = np.random.default_rng(seed)
        self.even = self.limits.nearest(np.zeros((1, len(self.opponent))))[0]
        self.table = self.pool.table(self.even, self.even)
        self.network = load_network(self.table, "general")
        self.bot = self.network.bot("general", self.table, 0)

    def play(self, decks: np.ndarray, rival: np.ndarray, each: int) -> Results:
        """As (decks, games), with all the decks on the same deals, in both seats."""
        pairs = np.stack([np.repeat(decks, each, axis=0), np.tile(rival, (len(decks) * each, 1))], axis=1)
        pairs[1::2] = pairs[1::2, ::-1]
        seeds = np.tile(np.repeat(self.rng.integers(2**63, size=each // 2, dtype=np.uint64), 2), len(decks))
        referee, start = Referee(self.table, len(pairs)), deal_from(self.table, pairs, seeds)
        firsts = play_games(
            self.table, [self.bot], seeds, self.rng, start=start, on_end=referee.on_end
        ).points
        sides = np.where(np.arange(len(pairs)) % 2, -1, 1)
        columns = 0.5 + sides * (firsts - 0.5), sides * referee.leads.clip(-3, 3), referee.hollow
        return Results(*(column.reshape(len(decks), each) for column in columns))

    def scores(self, decks: np.ndarray, rival: np.ndarray, each: int) -> np.ndarray:
        """On one scale in every generation: 0.5 is an even match."""
        results = self.play(decks, rival, each)
        return (results.points + 0.3 * results.lead).mean(axis=1)

    def match(self, deck: np.ndarray, rival: np.ndarray, games: int) -> np.ndarray:
        return self.play(deck[np.newaxis], rival, games).points.reshape(-1, 2).mean(axis=1)

    def ours(self) -> np.ndarray:
        pilot = Pilot(self.pool, self.network, Workers(1), table=(self.even, self.even))
        chance = np.random.SeedSequence(self.seed)
        return best_deck(
            pilot, self.limits, Field.even([self.opponent]), self.games, chance, lambda _: None
        ).deck

    def hill_climb(self, games_each: int, moved: int, plays_itself: bool) -> np.ndarray:
        """From the pool's own list. Each child has some copies replaced; the best child may take over."""
        deck = self.limits.nearest(self.opponent[np.newaxis].astype(float))[0]
        for _ in range(self.games // GENERATION):
            decks = np.array([self._changed(deck, moved) for _ in range(GENERATION // games_each)])
            if not plays_itself:
                decks[0] = deck
            scores = self.scores(decks, deck if plays_itself else self.opponent, games_each)
            if not plays_itself or scores.max() > 0.5:
                deck = decks[scores.argmax()]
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

    def map_elites(self, emitter: str, games_each: int, sigma: float, stages: int) -> np.ndarray:
        """Each stage starts from the last one's best deck and plays it, so that not every game is won."""
        rival, start = self.opponent, np.full(len(self.opponent), 1.5)
        for _ in range(stages):
            start = self._elite(emitter, games_each, sigma, self.games // stages, rival, start)
            rival = self.limits.nearest(start[np.newaxis])[0]
        return rival

    def _elite(
        self, emitter: str, games_each: int, sigma: float, games: int, rival: np.ndarray, start: np.ndarray
    ) -> np.ndarray:
        """The cells are a deck's share of characters and their mean attack. The best elites play again."""
        cards = self.pool.game.config.cards
        is_character = np.array([card.type == "character" for card in cards])
        attacks = np.array([card.attack for card in cards])
        archive = GridArchive(
            solution_dim=len(cards), dims=[5, 5], ranges=[(0.3, 0.8), (1, 2.5)], seed=self.seed
        )
        common = {"x0": start, "batch_size": GENERATION // games_each, "seed": self.seed}
        emitters = {
            "gaussian": lambda: GaussianEmitter(archive, sigma=sigma, **common),
            "line": lambda: IsoLineEmitter(archive, iso_sigma=sigma, line_sigma=0.3, **common),
            "cma": lambda: EvolutionStrategyEmitter(
                archive, sigma0=sigma, ranker="obj", selection_rule="mu", restart_rule="basic", **common
            ),
        }
        scheduler, playoff = Scheduler(archive, [emitters[emitter]()]), GENERATION * max(games // 3072, 1)
        for _ in range((games - playoff) // GENERATION):
            decks = self.limits.nearest(asked := scheduler.ask())
            characters = decks @ is_character
            measures = np.column_stack([characters / self.limits.size, decks @ attacks / characters.clip(1)])
            scheduler.tell(self.scores(decks, rival, games_each), measures)
        elites = archive.data()
        # With few games a deck, the elites were lucky, and the mean of the last generation may be better.
        finalists = np.vstack([asked.mean(axis=0), elites["solution"][np.argsort(-elites["objective"])[:7]]])
        return finalists[self.scores(self.limits.nearest(finalists), rival, playoff // 8).argmax()]


def tune(games: int, match_games: int) -> None:
    contest = Contest(TUNING_POOL, games)
    ours = contest.ours()
    peers: list[tuple[Callable[..., np.ndarray], dict[str, Any]]] = [
        (contest.map_elites, MAP_ELITES),
        (contest.hill_climb, HILL_CLIMB),
    ]
    table("peer", "settings", "against build's deck")
    for peer, best in peers:
        rates: dict[str, float] = {}
        for setting, values in CHOICES[peer.__name__].items():
            tried = [best | {setting: value} for value in values]
            for settings in tried:
                if str(settings) not in rates:
                    points = contest.match(peer(**settings), ours, match_games)
                    rates[str(settings)] = points.mean()
                    row(peer.__name__, settings, share(points))
            best = max(tried, key=lambda settings, rates=rates: rates[str(settings)])
        row(peer.__name__, f"the best: {best}", "")


def compare(pools: int, games: int, match_games: int) -> None:
    table("pool", "build against hill-climb", "build against MAP-Elites")
    for seed in range(pools):
        contest = Contest(seed, games)
        ours, peers = contest.ours(), (contest.hill_climb(**HILL_CLIMB), contest.map_elites(**MAP_ELITES))
        row(seed, *(share(contest.match(ours, peer, match_games)) for peer in peers))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--pools", type=int, default=10)
    parser.add_argument("--games", type=int, default=4096, help="for each search")
    parser.add_argument("--match-games", type=int, default=400)
    options = parser.parse_args()
    with on_one_thread():
        if options.tune:
            tune(options.games, options.match_games)
        else:
            compare(options.pools, options.games, options.match_games)
