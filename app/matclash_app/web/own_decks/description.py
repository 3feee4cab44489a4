"""What a deck's page is told of its cards and rules, and of what can be edited."""

from collections import Counter

from matclash_app.web.layouts import layout_of
from matclash_app.web.own_decks.differences import differences
from matclash_app.web.own_decks.job_requests import job_choices
from matclash_app.web.table import Message
from matclash_audit.faces import face_findings
from matclash_env.cards.card_list import NOT_RULES
from matclash_env.cards.vocabulary import FORMULA
from matclash_env.core.game import Game
from matclash_env.editing.values import Row, card_rows, option_values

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


def _editable(game: Game, row: Row, usual_rows: list[Row]) -> Row:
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
