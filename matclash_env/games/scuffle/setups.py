"""What a setup may hold, and turning a freshly dealt match into the position that it names."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from matclash_env.cards.wrestling import OVERTIME
from matclash_env.core.pile import MAX_DECK, stack
from matclash_env.core.setups import Cards, Dealer
from matclash_env.core.state import Record, other
from matclash_env.errors import InputError, quoted
from matclash_env.files.names import spelling
from matclash_env.files.schema import BySeat, Seat, Section, one_of, read_whole, whole
from matclash_env.games.scuffle.config import PositionName
from matclash_env.games.scuffle.rules.cards import WINS, CardType, Chart, Position
from matclash_env.games.scuffle.rules.dealing import count_out_hands, give, lay
from matclash_env.games.scuffle.rules.match import has_choice
from matclash_env.games.scuffle.rules.scoring import move_to, note_calls, sanction
from matclash_env.games.scuffle.rules.state import (
    EMPTY,
    MAX_HAND,
    MAX_PERIOD_TURNS,
    MAX_SETUP_SCORE,
    ROW_SIZE,
    TECH_FALL_LEAD,
    Phase,
    Place,
    counts_in,
)

_TURN_KEYS = ("position", "to_move", "turns")


def _read_period(typed: object) -> int:
    return OVERTIME if spelling(typed) == "overtime" else read_whole(typed, 1, OVERTIME)


class _Infractions(Section):
    penalty: Annotated[int, whole(0, MAX_DECK // 2)] = 0
    stalling: Annotated[int, whole(0, MAX_DECK // 2)] = 0


class ScuffleSetup(Section):
    dealer: Seat | None = None
    period: Annotated[int, BeforeValidator(_read_period)] = 1
    phase: Annotated[str, one_of("phase", "lay", "choice", "turn")] | None = None
    position: PositionName | None = None
    to_move: Seat | None = None
    turns: Annotated[int, whole(0, MAX_PERIOD_TURNS)] | None = None
    score: BySeat[Annotated[int, whole(0, MAX_SETUP_SCORE)]] = [0, 0]
    infractions: BySeat[_Infractions] | None = None
    hands: BySeat[Cards | None] | None = None
    rows: BySeat[Cards] = [[], []]
    draws: Cards = []
    discards: Cards = []

    @property
    def first_phase(self) -> Phase:
        under_way = any(getattr(self, key) is not None for key in _TURN_KEYS)
        return Phase[(self.phase or ("turn" if under_way else "lay")).upper()]

    @model_validator(mode="after")
    def _could_happen(self) -> Self:
        for key in _TURN_KEYS:
            if getattr(self, key) is not None and self.first_phase != Phase.TURN:
                raise InputError(f"{key}: needs 'phase: turn', not '{self.phase}'")
        if self.first_phase == Phase.CHOICE and not has_choice(self.period):
            raise InputError("phase: only periods 2 and 3 have a choice of position")
        margin = abs(self.score[0] - self.score[1])
        if margin >= TECH_FALL_LEAD:
            raise InputError(f"score: a lead of {margin} has already ended the match")
        if margin > 0 and self.period == OVERTIME:
            raise InputError("score: overtime needs a level score")
        return self


def arrange(s: Record, r: Record, names: Sequence[str], setup: ScuffleSetup) -> None:
    if (setup.turns or 0) >= r.period_turns:
        raise InputError(f"turns: a period is over after {r.period_turns} (rules.period_turns)")
    if setup.dealer is not None:
        s.dealer = s.first_dealer = setup.dealer
    s.period, s.turns, s.phase = setup.period, setup.turns or 0, setup.first_phase
    s.score[:] = setup.score
    move_to(s, 0, Position[(setup.position or "neutral").upper()])
    if setup.to_move is not None:
        s.to_move = setup.to_move
    else:
        s.to_move = s.dealer if s.phase == Phase.TURN else other(s.dealer)
    _charge_infractions(s, r, setup)
    if setup.hands is not None or any(setup.rows) or setup.draws or setup.discards:
        _place_cards(s, r, names, setup)


def _charge_infractions(s: Record, r: Record, setup: ScuffleSetup) -> None:
    for seat, charged in enumerate(setup.infractions or []):
        for chart in Chart:
            count = getattr(charged, chart.label)
            if count > 0 and sanction(r, chart, count - 1) == WINS:
                raise InputError(f"infractions: {count} on the {chart.label} chart disqualify player_{seat}")
            note_calls(s, r, seat, chart, count)


def _place_cards(s: Record, r: Record, names: Sequence[str], setup: ScuffleSetup) -> None:
    unknown: list[int | None] = [None] * int(r.hand_size)
    hands = [unknown if hand is None else hand for hand in setup.hands or (None, None)]
    hand_limit = MAX_HAND if r.has_abilities else int(r.hand_size)
    for key, by_seat, limit in (("hands", hands, hand_limit), ("rows", setup.rows, ROW_SIZE)):
        for seat, cards in enumerate(by_seat):
            if len(cards) > limit:
                raise InputError(f"{key}: player_{seat} has {len(cards)} cards, but the limit is {limit}")
    wanted = {
        "hands": [*hands[0], *hands[1]],
        "rows": [*setup.rows[0], *setup.rows[1]],
        "draws": setup.draws,
        "discards": setup.discards,
    }
    dealer = Dealer(s.pile, s.rng, r.deck, names, wanted)
    s.hand[:] = EMPTY
    s.hand_size[:] = s.known[:] = 0
    face_down = counts_in(s, r, Place.FACE_DOWN)
    for place in range(hand_limit):
        for seat in (other(s.dealer), s.dealer):
            for dealt in dealer.take(hands[seat][place : place + 1]):
                give(s, seat, dealt)
    for seat, row in enumerate(setup.rows):
        for card in row:
            if card is None or r.card_type[card] != CardType.ACTION:
                raise InputError(
                    f"rows: {'null' if card is None else quoted(names[card])} is not an action card"
                )
            lay(s, r, seat, card)
            face_down[card] -= 1
    for card in dealer.take(setup.discards):
        counts_in(s, r, Place.DISCARDS)[card] += 1
        face_down[card] -= 1
    stack(s.pile, dealer.take(setup.draws))
    count_out_hands(s)
