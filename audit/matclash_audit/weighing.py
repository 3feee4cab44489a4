"""Games of a yardstick deck, and what they say of each card: the worth of a copy, and its use."""

import math
from collections.abc import Sequence

import numpy as np

from matclash_agents.bots.network import Network
from matclash_audit.estimates import Estimate, Readings, share
from matclash_audit.play.draws import read_draws
from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.playing import bot_of, play_deals
from matclash_audit.yardstick import YardstickDeck
from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.core.zones import Seen
from matclash_env.editing.values import card_groups

_GAMES_FOLLOWED, _DEALS_AT_ONCE = 32, 1024


def weigh(deck: YardstickDeck, network: Network | None, seeds: Array, rng: np.random.Generator) -> Readings:
    game = deck.game
    bot = bot_of(game, network)
    log = play_deals(game, bot, seeds, rng)
    owned = _owned(game, seeds)
    if owned is not None and (owned != owned[0]).any():
        drawn = read_draws(game, play_deals(game, bot, seeds[:_GAMES_FOLLOWED], rng), rng).drawn
        effects = _effects_of_owning(owned, log.points(0), drawn.sum() / owned[:_GAMES_FOLLOWED].sum())
    else:
        effects = read_draws(game, log, rng).effects(log.points(0), -1)
    readings = by_card(game, effects)
    for name, model in deck.models.items():
        ours, theirs = _uses(game, log, name, model)
        if ours.games and theirs.games:
            readings[f"use.{name}"], readings[f"model_use.{name}"] = ours, theirs
    return readings


def by_card(game: Game, effects: Sequence[Estimate | None]) -> dict[str, Estimate]:
    """The worths of one copy, from the order of the game's deck to their names as readings."""
    return {f"copy.{card}": each for card, each in zip(game.deck(), effects, strict=True) if each}


def _owned(game: Game, seeds: Array) -> Array | None:
    """The copies that the deal gives each seat, those in its own pile too. None with no such piles."""
    zones = [zone for zone in game.zones if zone.owned and not zone.part_of]
    zones = [zone for zone in zones if not zone.when or zone.when(game.rules)]
    if not any(zone.seen_by is Seen.NOBODY for zone in zones):
        return None
    parts = []
    for at in range(0, len(seeds), _DEALS_AT_ONCE):
        deals = seeds[at : at + _DEALS_AT_ONCE]
        batch = Batch(game, len(deals), threads=1)
        batch.reset(deals)
        states = batch.get_state().records()
        parts.append(sum(zone.store.counts(states, game.rules, len(game.card_names)) for zone in zones))
    return np.concatenate(parts).take([game.card_names.index(card) for card in game.deck()], axis=2)


def _effects_of_owning(owned: Array, points: Array, share_drawn: float) -> list[Estimate | None]:
    """Where a draft splits the cards, who gets one is far more luck than when it comes up.

    So this needs a fraction of the games that the luck of the draws does, and no game is played again.
    """
    luck = owned[:, 0] - owned[:, 1].astype(float)
    luck -= luck.mean(axis=0)
    gains, sizes = luck * (points - points.mean())[:, np.newaxis], share_drawn * np.square(luck).sum(axis=0)
    return [
        Estimate(
            float(gain.sum() / size), float(gain.std() * math.sqrt(len(gain)) / size), len(gain), "points"
        )
        if size
        else None
        for gain, size in zip(gains.T, sizes, strict=True)
    ]


def _uses(game: Game, log: Log, name: str, model: str) -> list[Estimate]:
    """For both: of the players who could play it and not the other, the share who did.

    With both to choose from, even a slightly worse card would never be picked.
    """
    families, groups = MoveFamilies(game), card_groups(game)
    plays = [np.isin(families.moves, groups[one])[families.move_of] for one in (name, model)]
    legal = [(log.legal & np.packbits(actions)).any(axis=1) & log.free for actions in plays]
    player, uses = 2 * log.game + log.seat, []
    for actions, alone in zip(plays, (legal[0] & ~legal[1], legal[1] & ~legal[0]), strict=True):
        uses.append(share(len(np.unique(player[alone & actions[log.action]])), len(np.unique(player[alone]))))
    return uses
