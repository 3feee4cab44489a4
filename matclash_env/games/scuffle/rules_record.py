"""Writing a config into the record that the compiled rules read."""

from collections.abc import Iterable

import numpy as np

from matclash_env.cards.abilities import trigger_bits
from matclash_env.core.pile import refill
from matclash_env.core.state import Record
from matclash_env.games.scuffle.config import Card, ScuffleConfig
from matclash_env.games.scuffle.rules.actions import Move
from matclash_env.games.scuffle.rules.cards import (
    ANY,
    NO_CARD,
    UNCHANGED,
    WINS,
    WORDS,
    CardType,
    Chart,
    Colour,
    Position,
)
from matclash_env.games.scuffle.rules.legality import blocked_by
from matclash_env.games.scuffle.rules.observation import write_attack_totals
from matclash_env.jit.vectors import WORD

_WORDS_FOR_POINTS = {"fall": WINS, "disqualification": WINS, "warning": 0}


def write_rules(r: Record, config: ScuffleConfig, moves: Iterable[Move]) -> None:
    r.defending_ends_turn = config.rules.defending_ends_turn
    r.hand_size = config.rules.hand_size
    r.period_turns = config.rules.period_turns
    for chart in Chart:
        steps = getattr(config.charts, chart.label)
        r.chart_steps[chart] = len(steps)
        r.charts[chart, : len(steps)] = [_points(step) for step in steps]
    r.kinds = len(config.cards)
    for kind, card in enumerate(config.cards):
        _write_card(r, kind, card)
    r.has_abilities = r.triggers.any()
    r.conduct_cards = r.deck[r.card_type == CardType.CONDUCT].sum()
    refill(r.full_pile, r.deck)
    for action, move in enumerate(moves):
        r.moves[action] = move.verb, max(move.card, 0), move.detail
        r.blocked_by[action] = blocked_by(r, move)
        words = r.cardless_actions if move.card == NO_CARD else r.actions_of[:, move.card]
        words[action // WORD] |= np.int64(1) << action % WORD
        r.action_count += 1


def _points(typed: int | str) -> int:
    return _WORDS_FOR_POINTS[typed] if isinstance(typed, str) else typed


def _write_card(r: Record, kind: int, card: Card) -> None:
    colour = Colour[(card.colour or card.attack or "blue").upper()]
    position = Position[card.needs.upper()] if card.needs else ANY
    r.deck[kind], r.card_type[kind] = card.count, card.card_type
    r.colour[kind], r.position[kind] = colour, position
    r.after[kind] = Position[card.after.upper()] if card.after else UNCHANGED
    r.points[kind] = _points(card.points or 0)
    if card.defend:
        r.defence[kind] = Colour[card.defend.upper()]
    if card.chart:
        r.chart[kind] = Chart[card.chart.upper()]
    if card.abilities:
        r.triggers[kind] = trigger_bits(card.abilities)
        WORDS.write(r.abilities[kind], card.abilities)
    if card.card_type == CardType.SCORING:
        write_attack_totals(r, kind)
    elif card.card_type == CardType.ACTION:
        r.action_cards[r.action_kinds] = kind
        r.action_kinds += 1
