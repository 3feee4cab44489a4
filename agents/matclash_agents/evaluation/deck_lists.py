"""Custom decks as users type them, and the one config in which all of them can meet."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from matclash_agents.evaluation.deck_text import read_deck_text
from matclash_env.cards.sheets.account import Account
from matclash_env.cards.sheets.cells import whole_in
from matclash_env.core.config import find_sheets, settled_sheets
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.layering import FileContents, changes_in, fetch
from matclash_env.files.names import Names, spelling
from matclash_env.files.reading import decode, parse_mapping
from matclash_env.files.schema import without_format
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES, is_workbook
from matclash_env.files.walking import options_of
from matclash_env.own_decks import has_own_decks

_OF_A_DECK = ("cards", "deck", "decks")
_IN_BRACKETS = re.compile(r"(?im)^(deck:)?[ \t]*(\{|\[[^\]\n]*(,|$))")
_SECTION_LINE = re.compile(r"(?m)^(cards|decks|rules):")
_Cards = dict[str, dict[str, Any]]
"""By name, without their counts."""


@dataclass(frozen=True)
class DeckList:
    name: str
    counts: dict[str, int]
    cards: _Cards
    """Those that it holds, and those that it adds to the game."""

    def names(self, card: str) -> bool:
        return any(spelling(card) in spelling(row.get("ability", "")) for row in self.cards.values())


def check_own_decks(game: Game) -> None:
    if not has_own_decks(game):
        raise InputError(
            f"in {game.name} both players draw from one shared deck, so there is none to build or match. "
            f"To compare two versions of it, use 'matclash audit {game.name} --config ONE --against OTHER'"
        )


def read_decks(game: Game, given: Sequence[Any] | Mapping[str, Any]) -> list[DeckList]:
    """Each is a file, a shipped config's name, counts by card, or a list with a name for each copy."""
    check_own_decks(game)
    given = [given] if isinstance(given, str | os.PathLike | FileContents) else given
    named = given.items() if isinstance(given, Mapping) else zip(_names(given), given, strict=True)
    return [deck for name, one in named for deck in _read(game, printable(str(name)), one)]


def shared_config(game: Game, decks: Sequence[DeckList]) -> tuple[dict[str, Any], list[dict[str, int]]]:
    """The game's config with every deck's cards, and each deck's counts in it.

    Where decks mean different cards by one name, each version becomes a card of its own.
    """
    if game.card_list is None:
        return game.full_config(), [dict(deck.counts) for deck in decks]
    cards = cards_of(game)
    decks = _spelled_alike(decks, cards)
    counts = [dict(deck.counts) for deck in decks]
    for name in dict.fromkeys(name for deck in decks for name in deck.cards):
        # An ability that names the card must still find its own deck's version.
        holders = sorted(
            (deck for deck in decks if name in deck.cards), key=lambda deck: not deck.names(name)
        )
        versions = [holders[0].cards[name]]
        cards[name] = versions[0]
        for deck in holders:
            if (card := deck.cards[name]) == versions[0]:
                continue
            if deck.names(name):
                raise InputError(
                    f"the decks {quoted(holders[0].name)} and {quoted(deck.name)} mean different cards by "
                    f"{quoted(name)}, and both name it in an ability; give one of the cards another name"
                )
            if card not in versions:
                versions.append(card)
            other = f"{name:.27} (version {versions.index(card) + 1})"
            cards[other], own = card | {"name": other}, counts[decks.index(deck)]
            own[other] = own.pop(name, 0)
    return game.full_config() | _without_counts(game, list(cards.values())), counts


def _without_counts(game: Game, cards: list[dict[str, Any]]) -> dict[str, Any]:
    return {"cards": cards, "deck": {}} if "deck" in game.config_type.model_fields else {"cards": cards}


def _spelled_alike(decks: Sequence[DeckList], known: Iterable[str]) -> list[DeckList]:
    """`Crane Queen` in one deck is `crane_queen` in another. The first spelling holds."""
    first: dict[str, str] = {}
    for name in (*known, *(name for deck in decks for name in deck.cards)):
        first.setdefault(spelling(name), name)
    respelled = []
    for deck in decks:
        ours = {name: first[spelling(name)] for name in deck.cards}
        counts = {ours[name]: count for name, count in deck.counts.items()}
        cards = {ours[name]: card | {"name": ours[name]} for name, card in deck.cards.items()}
        respelled.append(DeckList(deck.name, counts, cards))
    return respelled


def _names(given: Sequence[Any]) -> list[str]:
    """A file goes by its name, or by its whole path if another has that name too."""
    given = [one.name if isinstance(one, FileContents) else one for one in given]
    paths = [os.fspath(one) if isinstance(one, str | os.PathLike) else "" for one in given]
    stems = Counter(PurePath(path).stem for path in set(paths))
    names = [PurePath(path).stem if stems[PurePath(path).stem] == 1 else path for path in paths]
    return [
        f"{name or 'deck'} #{index + 1}" if not name or name in names[:index] else name
        for index, name in enumerate(names)
    ]


def _read(game: Game, name: str, given: Any) -> list[DeckList]:
    source, typed = _typed(game, name, given)
    names = Names("key", dict.fromkeys([*game.config_type.model_fields, "deck"]))
    sections = names.match_keys({key: part for key, part in typed.items() if names.find(key)})
    if sections and (stray := [key for key in typed if not names.find(key)]):
        raise InputError(f"{source}: {quoted(stray[0])} stands beside a section; put the counts under 'deck'")
    if not typed or ("deck" in sections and not any(sections.values())):
        raise InputError(f"{source}: names no card")
    base = game.full_config()
    counts, changes = sections.get("deck") if sections else typed, dict[str, Any]()
    if game.card_list is not None:
        try:
            rows = game.card_list.resolve(game.card_list.counted(base), sections.get("cards"))[0]
        except InputError as error:
            raise InputError(f"{source}: cards: {error}") from None
        counts = counts or {row["name"]: row.get("count", 1) for row in rows}
        changes = _without_counts(game, rows)
    elif not sections.get("decks"):
        counts = _counted(game, counts, source)
    changes["decks"] = sections.get("decks") or [counts, counts]
    try:
        rules = {key: part for key, part in sections.items() if key not in _OF_A_DECK}
        checked = type(game)(base | changes | rules, source=source)
    except InputError as error:
        if sections.get("decks"):
            raise
        raise _of_one_deck(error) from None
    if rules and _changes_the_rules(checked, game):
        raise InputError(
            f"{source}: a deck cannot change the rules; give them to all the decks, with --config"
        )
    cards, standard = cards_of(checked), cards_of(game)
    lists = checked.full_config()["decks"]
    if lists[0] == lists[1]:
        lists = lists[:1]
    return [
        DeckList(
            f"{name}[{seat}]" if len(lists) > 1 else name,
            {card: count for card, count in counts.items() if count},
            {card: row for card, row in cards.items() if counts.get(card) or card not in standard},
        )
        for seat, counts in enumerate(lists)
    ]


def _counted(game: Game, typed: Any, source: str) -> dict[str, Any]:
    """For a game with no card list, whose config may know its cards by one spelling alone."""
    try:
        if isinstance(typed, list):
            return Counter(map(game.typed_cards.match, typed))
        if isinstance(typed, Mapping):
            return game.typed_cards.match_keys(typed)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    raise InputError(f"{source}: expected counts by card, or 'decks'")


def _changes_the_rules(deck: Game, game: Game) -> bool:
    """A full config, such as `default`, states the usual options, which is no wish to change them."""
    own, ours, usual = (options_of(each.full_config()) for each in (deck, game, type(game)()))
    return any(
        value not in (ours.get(name), usual.get(name)) for name, value in own.items() if name != "decks"
    )


def _typed(game: Game, name: str, given: Any) -> tuple[str, dict[str, Any]]:
    """What to call the deck in messages, and its settings."""
    if isinstance(given, list | tuple) and not isinstance(given, FileContents):
        return name, {"deck": list(given)}
    found = fetch(given, "deck", game.shipped_configs(), MAX_WORKBOOK_BYTES)
    if not isinstance(found, FileContents):
        return name, changes_in(found, name)
    source = printable(found.name)
    base = game.full_config()
    if game.card_list is not None:
        base |= _without_counts(game, game.card_list.counted(base)) | {"decks": None}
    account = game.card_list and find_sheets(type(game), found, base, source)
    if account and (account.has_header or found.answers):
        return source, _from_sheets(type(game), base, account, source)
    if account and is_workbook(found.data):  # It has no header, so each row is read as a line.
        rows = [row for grid in account.grids for row in grid.rows.values()]
        text = "\n".join("\t".join(row.values()) for row in rows)
    else:
        try:
            text = decode(found.data)
        except InputError as error:
            raise InputError(f"{source}: {error}") from None
        if _is_a_config(text):
            return source, without_format(parse_mapping(found.data, source, list_key="deck"), source)
    return source, {"deck": read_deck_text(text, Names("card", cards_of(game), game.aliases), source)}


def _of_one_deck(error: InputError) -> InputError:
    """A deck is checked by giving it to both players."""
    lines = [line for line in str(error).splitlines() if ": decks[1]" not in line]
    return InputError("\n".join(lines).replace(": decks[0]", ": deck"))


def _is_a_config(text: str) -> bool:
    return bool(_IN_BRACKETS.search(text) or _SECTION_LINE.search(text))


def _from_sheets(kind: type[Game], base: dict[str, Any], account: Account, source: str) -> dict[str, Any]:
    """Rows that hold only names and counts pick among the game's cards, and define none."""
    typed = without_format(account.changes, source)
    counts = {row["name"]: row.get("count", 1) for row in typed["cards"]}
    picks = all(
        row.keys() <= {"name", "count", "like"} and row.get("like") == row["name"] for row in typed["cards"]
    )
    if picks and all(whole_in(str(count)) is not None for count in counts.values()):
        account.settle(source)
        return {key: part for key, part in typed.items() if key != "cards"} | {"deck": counts}
    # It is checked as a deck that one player holds. The draft's demands do not apply.
    deck = {name: whole_in(str(count)) or 0 for name, count in counts.items()}
    account.changes["decks"] = typed.get("decks") or [deck, deck]
    try:
        settled_sheets(kind, base, account, source)
    except InputError as error:
        raise error if typed.get("decks") else _of_one_deck(error) from None
    return typed


def cards_of(game: Game) -> _Cards:
    if game.card_list is None:
        return {name: {"name": name} for name in game.card_names}
    return {row["name"]: row | {"count": 1} for row in game.full_config()["cards"]}
