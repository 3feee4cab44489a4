"""What a setup may hold, and turning a fresh duel into the position that it names."""

import itertools
from collections import Counter
from typing import Annotated, Self

from pydantic import BeforeValidator, ValidationInfo, model_validator

from matclash_env.core.state import NOBODY, Array, Record
from matclash_env.errors import InputError, quoted
from matclash_env.files.names import Names
from matclash_env.files.schema import BySeat, Flag, Listed, Seat, Section, whole
from matclash_env.games.grapple.config import Config, Fighter, Rounds, length
from matclash_env.games.grapple.rules.cards import ALIASES, CARDS, NO_CARD
from matclash_env.games.grapple.rules.fighters import holder_of
from matclash_env.games.grapple.rules.grid import distance, square_of
from matclash_env.games.grapple.rules.state import BOARD, MAX_DEALS, MAX_ROUNDS, Stage
from matclash_env.games.grapple.rules_record import fix_fighter
from matclash_env.render.words import counted

_CARD_NAMES = Names("card", CARDS, ALIASES)
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs")


def _read_card(value: object) -> str | None:
    name = _CARD_NAMES.find(value.translate(_SUIT_SYMBOLS) if isinstance(value, str) else value)
    if name is None and value is not None:
        raise InputError(
            f"unknown card {quoted(value)}; write a rank (2-9, T, J, Q, K, A), then a suit (c, d, h, s)"
        )
    return name


_Cards = Listed[Annotated[str | None, BeforeValidator(_read_card)]]
_BySeat = Annotated[BySeat[_Cards], BeforeValidator(lambda pair: [None, None] if pair is None else pair)]


class Deal(Section):
    """Cards for one Versus. Chance deals whatever is not named, or is null."""

    hidden: _BySeat = [[], []]
    face_up: _BySeat = [[], []]
    board: Annotated[_Cards, length(0, BOARD, "cards")] = []

    @model_validator(mode="after")
    def _one_deck(self) -> Self:
        for card, copies in Counter(itertools.chain(*self.hidden, *self.face_up, self.board)).items():
            if copies > 1 and card is not None:
                raise InputError(f"names '{card}' {copies} times, but the deck has one")
        return self


class Setup(Section):
    first: Seat | None = None
    fighters: BySeat[Fighter] | None = None
    progression: Annotated[int, whole(-Stage.PINNED, Stage.PINNED)] = 0
    wrestling: Flag | None = None
    pinned_rounds: Annotated[int, whole(0, MAX_ROUNDS)] = 0
    round: Rounds = 1
    deals: Annotated[Listed[Deal], length(0, MAX_DEALS, "deals")] = []

    @model_validator(mode="after")
    def _match_names(self, info: ValidationInfo) -> Self:
        if self.fighters:
            config = info.context.config  # type: ignore[union-attr]
            self.fighters[:] = [
                config.with_our_names(fighter, seat) for seat, fighter in enumerate(self.fighters)
            ]
        return self


def arrange(s: Record, r: Record, config: Config, setup: Setup) -> None:
    for seat, fighter in enumerate(setup.fighters or ()):
        fix_fighter(s, seat, fighter, config)
    config.grid.check([square_of(s, seat) for seat in range(2)])
    if setup.first is not None:
        s.turn = s.to_move = setup.first
    if setup.round > r.round_limit:
        raise InputError(f"round: {setup.round} is past rules.round_limit, which is {r.round_limit}")
    s.round_number = setup.round
    s.first = s.turn if setup.round % 2 else 1 - s.turn
    _arrange_wrestling(s, r, setup)
    s.script.deals = len(setup.deals)
    s.script.hidden = s.script.face_up = s.script.board = NO_CARD
    for number, deal in enumerate(setup.deals):
        _script_deal(s, r, config, number, deal)


def _arrange_wrestling(s: Record, r: Record, setup: Setup) -> None:
    if setup.progression and setup.wrestling is False:
        raise InputError("progression: only wrestling fighters have an advantage, but wrestling is false")
    s.progression = setup.progression
    s.wrestling = bool(setup.wrestling or setup.progression)
    if s.wrestling and distance(s) > 1:
        raise InputError(
            f"wrestling fighters are neighbours, but {square_of(s, 0)} and {square_of(s, 1)} are not"
        )
    if setup.pinned_rounds:
        s.pinned_by, s.pinned_rounds = holder_of(s, Stage.PINNED), setup.pinned_rounds
        if s.pinned_by == NOBODY:
            raise InputError("pinned_rounds: nobody holds Pinned; set progression to 3 or -3")
        if s.pinned_rounds >= r.pin_rounds:
            raise InputError(f"pinned_rounds: the duel ends in a fall at {r.pin_rounds} (rules.pin_rounds)")


def _script_deal(s: Record, r: Record, config: Config, number: int, deal: Deal) -> None:
    for seat in range(2):
        skill = s.skill[seat]
        # Swapping and unhanding can change the reach before this deal, so allow for the most.
        longest = max(r.reach[s.in_hand[seat]], r.reach[s.kept[seat]])
        limits = {"hidden": r.hidden_cards[skill], "face_up": r.face_up_cards[skill] + longest}
        for key, most in limits.items():
            named = getattr(deal, key)[seat]
            if len(named) > most:
                raise InputError(
                    f"deals[{number}].{key}[{seat}]: names {counted(len(named), 'card')}, but player_{seat} "
                    f"({list(config.skills)[skill]} skill, reach up to {longest}) gets at most {most}; "
                    "fix the skill and items under 'fighters'"
                )
            _write_cards(s.script[key][number, seat], named)
    _write_cards(s.script.board[number], deal.board)


def _write_cards(target: Array, names: list[str | None]) -> None:
    target[: len(names)] = [NO_CARD if name is None else CARDS[name] for name in names]
