"""How one deck differs from another: in any key of a card, and in any option."""

from collections.abc import Iterator, Mapping

from matclash_app.web.layouts import layout_of
from matclash_app.web.table import Message
from matclash_env.cards.sheets.cards import PROSE
from matclash_env.core.game import Game
from matclash_env.editing.values import Row, card_rows
from matclash_env.files.names import spelling
from matclash_env.files.walking import options_of

# How a card was typed, which makes it no other card.
_NOT_COMPARED = ("name", "like")


def differences(before: Game, after: Game, renamed: Mapping[str, str] = {}) -> Message:
    """Each card that is new, dropped or changed in any key, and each option that is changed."""
    old, new = _rows_in_play(before), _rows_in_play(after)
    # A renamed card is compared with itself, and so is what names it.
    known = ((spelling(was), spelling(now)) for was, now in renamed.items())
    heirs = {was: now for was, now in known if was in old and now in new} or _renamed(old, new)
    old = {heirs.get(name, name): found for name, found in old.items()}
    models = {name: _alike(row, old) for name, (_, row) in new.items() if name not in old}
    cards = []
    for name, (card, row) in (new | {name: old[name] for name in old if name not in new}).items():
        if name not in new:
            status, changes = "dropped", [{"key": "count", "from": row["count"], "to": 0}]
        elif name not in old:
            status, changes = "new", [{"key": "count", "from": 0, "to": row["count"]}]
        else:
            status, changes = "changed", _changes(old[name][1], row, old.keys() - new.keys(), heirs, models)
            if name in heirs.values():
                labels = before.guide.card_label(old[name][0]), after.guide.card_label(card)
                others = [change for change in changes if change["key"] not in PROSE]
                changes = [{"key": "name", "from": labels[0], "to": labels[1]}, *others]
        if changes:
            label = (after if name in new else before).guide.card_label(card)
            cards.append({"card": card, "label": label, "status": status, "changes": changes})
    cards += _changes_of_spare_cards(before, after)
    return {"cards": cards, "options": _changed_options(before, after)}


def new_names(before: Game, after: Game) -> dict[str, str]:
    """What each renamed card is now called, and each name that several of them share."""
    old, new = _rows_in_play(before), _rows_in_play(after)
    names: dict[str, str] = {}
    for was, now in ({name: name for name in old if name in new} | _renamed(old, new)).items():
        names |= {old[was][1].get("name", ""): new[now][1].get("name", ""), old[was][0]: new[now][0]}
    return {was: now for was, now in names.items() if was != now}


def _changed_options(before: Game, after: Game) -> list[Message]:
    theirs, ours = options_of(before.full_config()), options_of(after.full_config())
    if theirs.get("decks") and ours.get("decks"):
        for seat, (was, now) in enumerate(zip(theirs.pop("decks"), ours.pop("decks"), strict=True)):
            for card in now | was:
                key = f"decks[{seat}].{card}"
                theirs[key], ours[key] = was.get(card, 0), now.get(card, 0)
    return [
        {"key": key, "from": theirs.get(key), "to": ours.get(key)}
        for key in ours | theirs
        if ours.get(key) != theirs.get(key)
    ]


def _changes_of_spare_cards(before: Game, after: Game) -> Iterator[Message]:
    """One with no copies still counts where a player can build a deck with it."""
    old = _rows(before)
    for name, (card, row) in _rows(after).items() if layout_of(after).has_own_decks else ():
        if name not in old:
            status, changes = "new", [{"key": "count", "from": None, "to": 0}]
        else:
            status, changes = (
                "changed",
                [] if old[name][1]["count"] else _changes(old[name][1], row, set(), {}, {}),
            )
        if changes and not row["count"]:
            yield {"card": card, "label": after.guide.card_label(card), "status": status, "changes": changes}


def _rows_in_play(game: Game) -> dict[str, tuple[str, Row]]:
    return {name: (card, row) for name, (card, row) in _rows(game).items() if row["count"]}


def _rows(game: Game) -> dict[str, tuple[str, Row]]:
    """Each card's name and all of its keys, by the spelling of its name."""
    if game.card_list is None:
        return {spelling(card): (card, {"count": copies}) for card, copies in (+game.deck()).items()}
    fields = game.card_list.card_type.model_fields
    defaults = {key: None if field.is_required() else field.default for key, field in fields.items()}
    return {
        spelling(card): (card, defaults | {key: value for key, value in row.items() if value is not None})
        for card, row in card_rows(game).items()
    }


def _renamed(old: dict[str, tuple[str, Row]], new: dict[str, tuple[str, Row]]) -> dict[str, str]:
    """Each card that is gone, and the new one that differs from it only in its words."""

    def rules(row: Row) -> Row:
        return {key: value for key, value in row.items() if key not in (*_NOT_COMPARED, *PROSE)}

    heirs, come = dict[str, str](), [name for name in new if name not in old]
    for name in (name for name in old if name not in new):
        if heir := next((each for each in come if rules(new[each][1]) == rules(old[name][1])), None):
            heirs[name] = heir
            come.remove(heir)
    return heirs


def _alike(row: Row, others: dict[str, tuple[str, Row]]) -> set[str]:
    """The cards that may be its model. A list that has a card's model gains that card by itself."""

    def sort_of(row: Row) -> Row:
        idle = (*_NOT_COMPARED, *PROSE, "ability")
        return {key: value for key, value in row.items() if isinstance(value, str) and key not in idle}

    return {name for name, (_, other) in others.items() if sort_of(other) == sort_of(row)}


def _changes(
    old: Row, new: Row, dropped: set[str], heirs: dict[str, str], models: dict[str, set[str]]
) -> list[Message]:
    """A list of cards does not change by its order, or by cards that come and go with the deck's."""

    def meaning(value: object) -> object:
        if not isinstance(value, list):
            return value
        names = {heirs.get(name, name) for name in map(spelling, value)}
        return {name for name in names - dropped if names.isdisjoint(models.get(name, ()))}

    return [
        {"key": key, "from": old.get(key), "to": value}
        for key, value in new.items()
        if key not in _NOT_COMPARED and meaning(value) != meaning(old.get(key))
    ]
