"""Writing a config into the record that the compiled rules read."""

from collections.abc import Collection

import numpy as np

from matclash_env.cards.abilities import trigger_bits
from matclash_env.cards.wrestling import Effect, Trigger
from matclash_env.core.pile import refill
from matclash_env.core.records import fill
from matclash_env.core.state import Record
from matclash_env.games.scuffle.config import Card, ScuffleConfig, has_bonuses, limits_of, uses
from matclash_env.games.scuffle.rules.actions import Move, Verb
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
from matclash_env.games.scuffle.rules.legality import blocked_by, write_unblocked
from matclash_env.games.scuffle.rules.observation import write_totals
from matclash_env.jit.bits import WORD
from matclash_env.wrestling.spelling import has_effect

_WORDS_FOR_POINTS = {"fall": WINS, "disqualification": WINS, "warning": 0}


def write_rules(r: Record, config: ScuffleConfig, moves: Collection[Move]) -> None:
    cards, charts = config.cards, [getattr(config.charts, chart.label) for chart in Chart]
    rows = [_row(card) for card in cards]
    action_cards = [kind for kind, card in enumerate(cards) if card.card_type == CardType.ACTION]
    fill(
        r,
        **dict(config.rules),
        **{key: [row[key] for row in rows] for key in rows[0]},
        kinds=len(cards),
        action_kinds=len(action_cards),
        action_cards=action_cards,
        conduct_cards=sum(card.count for card in cards if card.card_type == CardType.CONDUCT),
        chart_steps=[len(steps) for steps in charts],
        charts=[[_points(step) for step in steps] for steps in charts],
        has_abilities=any(card.abilities for card in cards),
        has_bonuses=has_bonuses(cards),
        has_later_draws=uses(cards, Effect.DRAW_LATER),
        has_returning_attacks=any(map(_returns_when_played, cards)),
        has_row_discards=any(move.verb == Verb.DISCARD_FROM_ROW for move in moves),
        action_count=len(moves),
    )
    refill(r.full_pile, r.deck)
    limits_of(cards).write(r)
    for kind, card in enumerate(cards):
        if card.abilities:
            WORDS.write(r.abilities[kind], card.abilities)
        write_totals(r, kind)
    for action, move in enumerate(moves):
        r.moves[action] = move.verb, max(move.card, 0), move.detail
        r.blocked_by[action] = blocked_by(r, move)
        words = r.cardless_actions if move.card == NO_CARD else r.actions_of[:, move.card]
        words[action // WORD] |= np.int64(1) << action % WORD
    write_unblocked(r)


def _returns_when_played(card: Card) -> bool:
    on_play = [ability for ability in card.abilities if ability.when.code == Trigger.PLAY]
    return card.card_type == CardType.SCORING and has_effect(on_play, Effect.RETURN_TO_HAND)


def _points(typed: int | str) -> int:
    return _WORDS_FOR_POINTS[typed] if isinstance(typed, str) else typed


def _row(card: Card) -> dict[str, int]:
    """What the card holds in each of the record's arrays by kind."""
    return {
        "deck": card.count,
        "card_type": card.card_type,
        "colour": Colour[(card.colour or card.attack or "blue").upper()],
        "defence": Colour[(card.defend or "blue").upper()],
        "position": Position[card.needs.upper()] if card.needs else ANY,
        "after": Position[card.after.upper()] if card.after else UNCHANGED,
        "points": _points(card.points or 0),
        "chart": Chart[(card.chart or "penalty").upper()],
        "triggers": trigger_bits(card.abilities),
    }
