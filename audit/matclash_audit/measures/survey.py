"""A config's balance from self-play alone, fast enough to be taken of hundreds of configs."""

from dataclasses import dataclass

import numpy as np

from matclash_agents.bots.network import Network
from matclash_audit.checks import coverage
from matclash_audit.estimates import Estimate, Strains
from matclash_audit.goals import figures_of
from matclash_audit.measures import card_worth, outcomes, pairs
from matclash_audit.measures.combos import combo_strains
from matclash_audit.measures.self_play import SelfPlay
from matclash_audit.play.log import Log
from matclash_audit.play.playing import bot_of, play_deals
from matclash_env.core.game import Game
from matclash_env.core.state import Array


@dataclass(frozen=True)
class Survey:
    figures: dict[str, Estimate]
    """By the names that goals give them, and by those of `outcomes.LABELS`."""
    strains: Strains
    worths: dict[str, card_worth.Worth]
    pairs: list[pairs.Pair]
    log: Log


def survey(game: Game, network: Network | None, seeds: Array, rng: np.random.Generator) -> Survey:
    """One game on each deal. With no network, the heuristic plays."""
    return survey_of(game, SelfPlay.of(game, play_deals(game, bot_of(game, network), seeds, rng), rng))


def survey_of(game: Game, played: SelfPlay) -> Survey:
    found = pairs.card_pairs(game, played)
    measured, worths = outcomes.measures(played.log), card_worth.card_worths(game, played.log, played.draws)
    strains = {
        **outcomes.strains(measured),
        **card_worth.strains(worths),
        **pairs.strains(found),
        **combo_strains(game, played.log),
        **coverage.strains(game, played.tally),
    }
    whole = {card: worth.whole for card, worth in worths.items()}
    figures = measured | figures_of(measured, outcomes.endings(game, played.log), whole)
    return Survey(figures, strains, worths, found, played.log)
