"""What a game calls its keys, options and cards, and what a header of another wording may mean."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from matclash_env.cards.card_list import NOT_RULES, CardList
from matclash_env.cards.sheets.cells import says_no, with_decimal_dot
from matclash_env.files.names import Names, spelling
from matclash_env.files.walking import options_of

DECK_KEYS = ("deck_1", "deck_2", "both_decks")
COUNT_KEYS = ("count", "both_decks", "deck_1", "deck_2")
INCLUDE = "include"
"""A column that says whether each row is in the game."""
DOTTED = re.compile(r"(?!cards\.|deck\.)\w+(\.\w+)+")
"""The way to an option, which may be one that the defaults lack, such as `field_effects.d3.cost`."""
DRAFT_COUNT = "draft count"
"""The header of `count` beside two decks, where it is kept but deals nothing."""
_DECK_ALIASES = {DRAFT_COUNT: "count", "each deck": "both_decks", "each player": "both_decks"}
_SEATS_DECK = re.compile(r"(?:deck|player|seat|p){1,2}([012ab])(?:deck|count)?")
# These often head other columns, such as a card's number, so they give way to a surer header.
_WEAK_HEADERS = ("card", "title", "amount", "effect", "effects", "keywords", "traits")
# Words that only lead to a question: no column is read by them.
_HINTS = {
    "name": "names cards move moves nom nome nombre naam nazwa karte kartenname carte carta titel",
    "count": "num number no nr n cnt counts copy dup dups dupes duplicates duplication frequency freq "
    "deck decks anzahl menge cantidad quantité quantità quantidade aantal antal ilość",
    "ability": "text rule rules special trigger passive skill effekt fähigkeit regeltext texte texto",
    "type": "kind class category typ tipo",
    "like": "base basis parent template",
    "points": "point score vp punkte puntos power damage value",
    "attack": "power pwr strength str damage dmg angriff",
    "defense": "health hp toughness armor armour shield verteidigung",
    "value": "bounty worth vp points",
    "range": "reach",
    INCLUDE: "included active enabled use used in keep status state",
    "tags": "tribe tribes subtype subtypes faction keyword trait",
}
_REMARKS = frozenset(
    "art artist artwork image img picture icon file url link note notes comment comments remark remarks "
    "flavor flavour lore id index rarity set price cost share percent date version back page".split()
)


class Terms:
    def __init__(
        self, name: str, title: str, cards: CardList, defaults: Mapping[str, Any], aliases: Mapping[str, str]
    ) -> None:
        self.name, self.title, self.cards = name, title, cards
        self.has_decks = "decks" in defaults
        keys = cards.keys.with_more(DECK_KEYS, _DECK_ALIASES) if self.has_decks else cards.keys
        self.keys = keys.with_more([INCLUDE], {})
        options = ["format", *options_of(defaults)]
        self.options = Names("option", options, {name.rpartition(".")[2]: name for name in options})
        self.standard_rows: list[dict[str, Any]] = defaults["cards"]
        self.standard = Names("card", cards.groups(self.standard_rows), aliases)
        self.kind_keys = set(self.keys.names).intersection(*self.standard_rows) - {"name", "count"}
        """What every standard card has, such as its type."""
        self.key_of = cache(self._key_of)
        self.hints = cache(self._hints)
        self._reader = cache(self._reader_of)

    def _key_of(self, header: str) -> str | None:
        """Words in brackets, as in `Attack (ATK)`, are a remark."""
        plain = re.sub(r"[(\[].*", "", header[:60])
        if self.has_decks and (seat := _SEATS_DECK.fullmatch(spelling(plain))):
            return "deck_2" if seat[1] in "2b" else "deck_1"
        return self.keys.find(plain)

    def _hints(self, header: str) -> list[str]:
        """The keys that a header's words point to. The last word says the most, as in `Card count`."""
        if is_a_remark(header):
            return []
        found = []
        for word in reversed(_words(header) or ["number"] * ("#" in header)):
            found += [self.keys.find(word), *(key for key, words in _HINTS.items() if word in words.split())]
        return [key for key in dict.fromkeys(found) if key in self.keys.names and key is not None]

    def option_named(self, text: str) -> str | None:
        """`format` is left out, since it is a common word of notes."""
        name = self.options.find(text[:80])
        return None if name == "format" else name

    def accepts(self, key: str, text: str) -> bool:
        """Whether a cell would do for a key."""
        if key == INCLUDE:
            return says_no(text)
        if key == "like":
            return self.standard.find(text[:80]) is not None
        try:
            self._reader("count" if key in DECK_KEYS else key).validate_python(with_decimal_dot(text))
        except ValidationError:
            return False
        return True

    def _reader_of(self, key: str) -> TypeAdapter[Any]:
        return TypeAdapter(self.cards.card_type.model_fields[key].rebuild_annotation())

    def is_a_stat(self, key: str) -> bool:
        """A number of the card's own, such as its points."""
        is_about_the_card = key in (*COUNT_KEYS, *NOT_RULES, "like", INCLUDE)
        return not is_about_the_card and self.accepts(key, "2") and not self.accepts(key, "some words")

    def is_a_choice(self, key: str) -> bool:
        """One of a few words, such as a position."""
        is_own = key in self.cards.card_type.model_fields and not self.is_a_flag(key)
        return is_own and not (self.accepts(key, "2") or self.accepts(key, "some words"))

    def is_a_flag(self, key: str) -> bool:
        field = self.cards.card_type.model_fields.get(key)
        return field is not None and isinstance(field.default, bool)

    def is_a_list(self, key: str) -> bool:
        return key in self.cards.list_keys

    def reads_as_ability(self, text: str) -> bool:
        words = self.cards.vocabulary
        return words is not None and words.reads(text)


def is_weak(header: str) -> bool:
    return spelling(header[:60]) in _WEAK_HEADERS


def counts_from_zero(header: str) -> bool:
    """Whether it is `Player 0`, beside which `Player 1` is the second."""
    seat = _SEATS_DECK.fullmatch(spelling(header[:60]))
    return seat is not None and seat[1] == "0"


def is_a_remark(header: str) -> bool:
    """Whether the header is one that designers give to what is no rule, such as art and notes."""
    return not _REMARKS.isdisjoint(_words(header))


def _words(header: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:60]).casefold())
