"""What a deck's page is told of its cards and rules: how they differ from others, and what can be edited."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from matclash_app.web.layouts import layout_of
from matclash_app.web.own_decks.job_requests import job_choices
from matclash_app.web.table import Message
from matclash_audit.faces import face_findings
from matclash_env.cards.card_list import NOT_RULES
from matclash_env.cards.sheets.cards import PROSE
from matclash_env.cards.vocabulary import FORMULA
from matclash_env.core.game import Game
from matclash_env.editing.values import card_rows, option_values
from matclash_env.files.names import spelling
from matclash_env.files.walking import options_of

_Row = dict[str, Any]
# How a card was typed, which makes it no other card.
_NOT_COMPARED = ("name", "like")
_USUAL_SHARE = 1 / 3


def forms_of(game: Game) -> list[str]:
    """The kinds of file that the game's decks can be downloaded as."""
    return ["xlsx", "csv", "yaml"] if game.card_list else ["yaml"]


def described(game: Game) -> Message:
    layout, standard = layout_of(game), type(game)()
    novelties = differences(standard, game)
    cards, words = _cards(game, standard, novelties["cards"]), game.card_list and game.card_list.vocabulary
    return {
        "game": game.name,
        "title": game.title,
        "table": layout.table,
        "seats": layout.seats(),
        "forms": forms_of(game),
        "rules": game.guide.rules(),
        **job_choices(game),
        "cards": [card for card in cards if card["copies"]],
        "spare_cards": [card for card in cards if not card["copies"] and card["counts"]],
        "findings": [
            {key: finding[key] for key in ("severity", "title", "advice", "cards", "inherited")}
            for finding in face_findings(game)
        ],
        "dropped": [card["label"] for card in novelties["cards"] if card["status"] == "dropped"],
        "options": novelties["options"],
        "phrases": [("", FORMULA), *words.listing()] if words else [],
        "settings": [
            {"key": key, "value": value}
            for key, value in option_values(game)
            if isinstance(value, int) and key[0] != "decks"
        ],
    }


def differences(before: Game, after: Game) -> Message:
    """Each card that is new, dropped or changed in any key, and each option that is changed."""
    old, new = _rows_in_play(before), _rows_in_play(after)
    # A renamed card is compared with itself, and so is what names it.
    heirs = _renamed(old, new)
    old = {heirs.get(name, name): found for name, found in old.items()}
    cards = []
    for name, (card, row) in (new | {name: old[name] for name in old if name not in new}).items():
        if name not in new:
            status, changes = "dropped", [{"key": "count", "from": row["count"], "to": 0}]
        elif name not in old:
            status, changes = "new", [{"key": "count", "from": 0, "to": row["count"]}]
        else:
            status, changes = "changed", _changes(old[name][1], row, old.keys() - new.keys(), heirs)
            if name in heirs.values():
                labels = before.guide.card_label(old[name][0]), after.guide.card_label(card)
                changes = [{"key": "name", "from": labels[0], "to": labels[1]}]
        if changes:
            label = (after if name in new else before).guide.card_label(card)
            cards.append({"card": card, "label": label, "status": status, "changes": changes})
    cards += _changes_of_spare_cards(before, after)
    theirs, ours = options_of(before.full_config()), options_of(after.full_config())
    options = [
        {"key": key, "from": theirs.get(key), "to": ours.get(key)}
        for key in ours | theirs
        if ours.get(key) != theirs.get(key)
    ]
    return {"cards": cards, "options": options}


def new_names(before: Game, after: Game) -> dict[str, str]:
    """What each card that stays is now called, and each name that several of them share."""
    old, new = _rows_in_play(before), _rows_in_play(after)
    names: dict[str, str] = {}
    for was, now in ({name: name for name in old if name in new} | _renamed(old, new)).items():
        names |= {old[was][1].get("name", ""): new[now][1].get("name", ""), old[was][0]: new[now][0]}
    return names


def _changes_of_spare_cards(before: Game, after: Game) -> Iterator[Message]:
    """One with no copies still counts where a player can build a deck with it."""
    old = _rows(before)
    for name, (card, row) in _rows(after).items() if layout_of(after).has_own_decks else ():
        if name not in old:
            status, changes = "new", [{"key": "count", "from": None, "to": 0}]
        else:
            status, changes = (
                "changed",
                [] if old[name][1]["count"] else _changes(old[name][1], row, set(), {}),
            )
        if changes and not row["count"]:
            yield {"card": card, "label": after.guide.card_label(card), "status": status, "changes": changes}


def _rows_in_play(game: Game) -> dict[str, tuple[str, _Row]]:
    return {name: (card, row) for name, (card, row) in _rows(game).items() if row["count"]}


def _rows(game: Game) -> dict[str, tuple[str, _Row]]:
    """Each card's name and all of its keys, by the spelling of its name."""
    if game.card_list is None:
        return {spelling(card): (card, {"count": copies}) for card, copies in (+game.deck()).items()}
    fields = game.card_list.card_type.model_fields
    defaults = {key: None if field.is_required() else field.default for key, field in fields.items()}
    return {
        spelling(card): (card, defaults | {key: value for key, value in row.items() if value is not None})
        for card, row in card_rows(game).items()
    }


def _renamed(old: dict[str, tuple[str, _Row]], new: dict[str, tuple[str, _Row]]) -> dict[str, str]:
    """Each card that is gone, and the new one that differs from it only in its words."""

    def rules(row: _Row) -> _Row:
        return {key: value for key, value in row.items() if key not in (*_NOT_COMPARED, *PROSE)}

    heirs, come = dict[str, str](), [name for name in new if name not in old]
    for name in (name for name in old if name not in new):
        if heir := next((each for each in come if rules(new[each][1]) == rules(old[name][1])), None):
            heirs[name] = heir
            come.remove(heir)
    return heirs


def _changes(old: _Row, new: _Row, dropped: set[str], heirs: dict[str, str]) -> list[Message]:
    """A list of cards does not change by its order, or by losing a card that the deck has dropped."""

    def meaning(value: object) -> object:
        if not isinstance(value, list):
            return value
        return {heirs.get(name, name) for name in map(spelling, value)} - dropped

    return [
        {"key": key, "from": old.get(key), "to": value}
        for key, value in new.items()
        if key not in _NOT_COMPARED and meaning(value) != meaning(old.get(key))
    ]


def _cards(game: Game, standard: Game, novelties: list[Message]) -> list[Message]:
    rows, usual_rows = card_rows(game), list(card_rows(standard).values())
    by_card = {novelty["card"]: novelty for novelty in novelties}
    layout, copies, cards = layout_of(game), game.deck(), []
    listed: list[Message] = [layout.card(name) | {"copies": copies[name]} for name in rows]
    for card in listed or layout.cards():
        row, novelty = rows.get(card["key"], {}), by_card.get(card["key"], {})
        changes = {change["key"]: change for change in novelty.get("changes", ())}
        is_other = novelty.get("status") == "new" or changes.keys() - {"count", *NOT_RULES}
        more = {
            "novelty": novelty["status"] if is_other else None,
            "usual_copies": changes["count"]["from"] if "count" in changes else card["copies"],
            "changes": list(changes.values()) if novelty.get("status") == "changed" else [],
            "stand_in": bool(row.get("stand_in")),
            "name": row.get("name"),
            "counts": _counts(game, card["key"]) if row else [],
            "editable": _editable(game, row, usual_rows),
        }
        cards.append(card | more)
    return cards


def _counts(game: Game, card: str) -> list[int]:
    """Its copies in the one deck, or in each player's."""
    decks = getattr(game.config, "decks", None) or [game.deck()]
    return [deck.get(card, 0) for deck in decks]


def _editable(game: Game, row: _Row, usual_rows: list[_Row]) -> _Row:
    """Its numbers, those that its type of card usually has, and its ability."""
    if game.card_list is None:
        return {}
    fields = game.card_list.card_type.model_fields
    kin = [usual for usual in usual_rows if usual.get("type") == row.get("type")]
    usual = Counter(key for each in kin for key, value in each.items() if type(value) is int)
    values = {key: field.default if row.get(key) is None else row[key] for key, field in fields.items()}
    numbers = [
        key
        for key, value in values.items()
        if type(value) is int and (row.get(key) is not None or usual[key] > _USUAL_SHARE * len(kin))
    ]
    more = ["limit"] * layout_of(game).has_own_decks + ["ability"] * ("ability" in fields)
    return {key: values[key] for key in (*numbers, *more) if key != "count"}
