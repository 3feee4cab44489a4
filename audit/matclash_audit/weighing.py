"""Games of a yardstick deck, and what one copy of each card is worth in them, in each `Way`."""

import math
from collections.abc import Sequence

import numpy as np

from matclash_agents.bots.bot import Bot, Player
from matclash_agents.bots.network import Network
from matclash_audit.estimates import Estimate, Readings, share
from matclash_audit.play.draws import read_draws
from matclash_audit.play.log import Log
from matclash_audit.play.moves import MoveFamilies
from matclash_audit.play.playing import bot_of, play_deals
from matclash_audit.yardstick import SELDOM, Way, YardstickDeck
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.core.zones import Seen
from matclash_env.editing.values import card_groups

_GAMES_FOLLOWED, _DEALS_AT_ONCE = 32, 1024
_OTHER_DEALS = np.uint64(2**32)


def weigh(deck: YardstickDeck, network: Network | None, seeds: Array, rng: np.random.Generator) -> Readings:
    """The readings are named `WAY.CARD`, and `played.NAME` for the share who play each judged card."""
    game, bot = deck.game, bot_of(deck.game, network)
    seeds = _telling_deals(deck, seeds)
    log = play_deals(game, bot, seeds, rng)
    drawn, opening = _worths(game, bot, log, rng)
    readings = _by_card(game, Way.DRAWN, drawn) | _by_card(game, Way.OPENING, opening)
    uses = {name: use for name in deck.judged if (use := _use(game, log, name)).games}
    readings |= {f"played.{name}": use for name, use in uses.items()}
    if seldom := [name for name, use in uses.items() if use.value < SELDOM]:
        eager = _Eager(bot, _actions(game, [*seldom, *filter(None, map(deck.models.get, seldom))]))
        log = play_deals(game, eager, seeds[: len(seeds) // 2], rng)
        readings |= _by_card(game, Way.FORCED, _worths(game, eager, log, rng)[0])
    return readings


class _Eager(Player):
    """It takes one of these actions whenever it can, and else plays as the bot does."""

    def __init__(self, bot: Bot, actions: Array) -> None:
        self._bot, self._actions = bot, actions

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        wanted = out.action_mask[rows] * self._actions
        return np.where(
            wanted.any(axis=1, keepdims=True), wanted, self._bot.weigh(batch, out, rows, games, rng)
        )


def _by_card(game: Game, way: Way, effects: Sequence[Estimate | None]) -> Readings:
    return {f"{way}.{card}": each for card, each in zip(game.deck(), effects, strict=True) if each}


def _worths(
    game: Game, player: Player, log: Log, rng: np.random.Generator
) -> tuple[list[Estimate | None], list[Estimate | None]]:
    """By card: of a copy whenever it is drawn, and of one in the opening hand."""
    points = log.points(0)
    if (dealt := _drafted(game, log.seeds)) is None:
        draws = read_draws(game, log, rng)
        return draws.effects(points, -1), _effects_of_having(draws.opening, points)
    # Who gets a copy is far more luck than when it comes up, so this needs a fraction of the games.
    owned, held = dealt
    drawn = read_draws(game, play_deals(game, player, log.seeds[:_GAMES_FOLLOWED], rng), rng).drawn
    share_drawn = drawn.sum() / owned[:_GAMES_FOLLOWED].sum()
    return _effects_of_having(owned, points, share_drawn), _effects_of_having(held, points)


def _telling_deals(deck: YardstickDeck, seeds: Array) -> Array:
    """As many deals. A draft that gives each seat one copy says nothing of a card, and is passed over."""
    many = np.concatenate([seeds, seeds + _OTHER_DEALS])
    if (dealt := _drafted(deck.game, many)) is None:
        return seeds
    groups = card_groups(deck.game)
    owned = dealt[0][:, :, np.isin(list(deck.game.deck()), [c for name in deck.judged for c in groups[name]])]
    unevenness = np.square(owned[:, 0] - owned[:, 1].astype(float)).sum(axis=1)
    return many[np.sort(np.argsort(-unevenness, kind="stable")[: len(seeds)])]


def _drafted(game: Game, seeds: Array) -> tuple[Array, Array] | None:
    """The copies that each seat owns after the deal, and those that it holds. None if there is no draft."""
    zones = [zone for zone in game.zones if zone.owned and not zone.part_of]
    zones = [zone for zone in zones if not zone.when or zone.when(game.rules)]
    if not any(zone.seen_by is Seen.NOBODY for zone in zones):
        return None
    parts, held = [], []
    for at in range(0, len(seeds), _DEALS_AT_ONCE):
        deals = seeds[at : at + _DEALS_AT_ONCE]
        batch = Batch(game, len(deals), threads=1)
        batch.reset(deals)
        states = batch.get_state().records()
        parts.append(sum(zone.store.counts(states, game.rules, len(game.card_names)) for zone in zones))
        held.append(game.held_cards(states))
    owned = np.concatenate(parts).take([game.card_names.index(card) for card in game.deck()], axis=2)
    return (owned, np.concatenate(held)) if (owned != owned[0]).any() else None


def _effects_of_having(copies: Array, points: Array, share_drawn: float = 1) -> list[Estimate | None]:
    """`copies` are by game, seat and card, and chance alone has shared them out."""
    luck = copies[:, 0] - copies[:, 1].astype(float)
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


def _actions(game: Game, names: Sequence[str]) -> Array:
    """Marks those that play these cards."""
    families, groups = MoveFamilies(game), card_groups(game)
    cards = [card for name in names for card in groups[name]]
    return np.asarray(np.isin(families.moves, cards)[families.move_of])


def _use(game: Game, log: Log, name: str) -> Estimate:
    """Of the players who had the choice to play it, the share who did."""
    actions, player = _actions(game, [name]), 2 * log.game + log.seat
    could = (log.legal & np.packbits(actions)).any(axis=1) & log.free
    return share(len(np.unique(player[could & actions[log.action]])), len(np.unique(player[could])))
