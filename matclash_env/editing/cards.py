"""A user's file with a card added or renamed. As with values, nothing is trusted until it is read back."""

import contextlib
import unicodedata
import warnings
from typing import Any

from matclash_env.core.config import read_account
from matclash_env.core.game import Game
from matclash_env.editing.document_edits import document_with_card, document_with_name
from matclash_env.editing.files import Edited, edited_bytes, formula_notes, with_edits
from matclash_env.editing.references import Renaming
from matclash_env.editing.sheet_edits import cells_for_name, cells_for_new_card
from matclash_env.editing.values import (
    Edits,
    card_groups,
    card_rows,
    config_with,
    counts_by_option,
    plain_values,
)
from matclash_env.errors import InputError, InputWarning, printable, quoted
from matclash_env.files.layering import FileContents
from matclash_env.files.names import Names, spelling
from matclash_env.files.schema import Key

# A copy has an origin, and words of its own for the commentary.
_MAY_DIFFER = ("like", "commentary", "stop_commentary")


def with_card(file: FileContents, kind: type[Game], name: str, like: str) -> Edited:
    """With a new card that is like another. It has no copies yet, since others may have to make room."""
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        game = kind(file)
        like, name = _names(game).match(like), _free_name(game, name)
        row = {"name": name, "like": like} | ({} if counts_by_option(game) else {"count": 0})
        # The game refuses a name that it cannot take, or one kind of card too many.
        kind(config_with(game, {}, [row]))
        data, lost = edited_bytes(
            file,
            kind,
            lambda account: cells_for_new_card(account, game, name, like),
            lambda typed: document_with_card(typed, game, row),
        )
        file = file._replace(data=data)
        found = _read_back(file, kind, f"a row for {quoted(name)}")
    if name not in card_groups(found) or not card_rows(game).keys() <= card_rows(found).keys():
        raise _by_hand(file, f"a row for {quoted(name)}")
    return Edited(file, found, [*formula_notes(lost), *_total_notes(file, kind, name)])


def with_name(file: FileContents, kind: type[Game], card: str, name: str) -> Edited:
    """With a card renamed, and all that share its name. What named it follows, so play is the same."""
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        game = kind(file)
        old = card_rows(game)[card_groups(game)[_names(game).match(card)][0]]["name"]
        renaming, wanted = _renamed(game, old, _free_name(game, name, old))
        data, lost = edited_bytes(
            file,
            kind,
            lambda account: cells_for_name(account, game, renaming, wanted),
            lambda typed: document_with_name(typed, game, renaming),
        )
        file, what = file._replace(data=data), f"the name {quoted(renaming.new)}"
        found = _read_back(file, kind, what)
    notes = formula_notes(lost)
    # What the file leaves to the standard cards may name it too.
    if edits := _lacking(found, wanted):
        file, found, more = with_edits(file, kind, edits)
        notes += more
    if _lacking(found, wanted) or +found.deck() != +wanted.deck():
        raise _by_hand(file, what)
    return Edited(file, found, notes)


def _total_notes(file: FileContents, kind: type[Game], name: str) -> list[str]:
    """A total above the new row leaves it out, and a formula may."""
    with warnings.catch_warnings(action="ignore", category=InputWarning):
        account = read_account(kind, file)
    if account is None:
        return []
    [(table, [row])] = [
        at for at, read in zip(account.cards, account.changes["cards"], strict=True) if read["name"] == name
    ]
    totals = {
        total.row
        for total in account.totals
        if total.grid is table.grid and (total.row < row or (total.row, total.column) in table.grid.formulas)
    }
    return [
        f"{quoted(name)} is in row {row} of your file, and the total in row {at} may leave it out"
        for at in sorted(totals)[-1:]
    ]


def _names(game: Game) -> Names:
    if game.card_list is None:
        raise InputError(f"{game.title} has no list of cards to change")
    return Names("card", card_groups(game), game.aliases)


def _free_name(game: Game, typed: str, own: str | None = None) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not spelling(name):
        raise InputError("a card's name needs a letter or a digit")
    if (taken := _names(game).find(name)) not in (None, own):
        raise InputError(f"there is a card {quoted(taken)} already; choose another name")
    return name


def _renamed(game: Game, old: str, new: str) -> tuple[Renaming, Game]:
    assert game.card_list is not None
    refusal = InputError(f"the game would play differently if {quoted(old)} were called {quoted(new)}")
    for in_abilities in (False, True):
        renaming = Renaming(game.card_list, _names(game), old, new, in_abilities)
        try:
            wanted = type(game)(_renamed_config(game, renaming))
        except InputError as error:
            refusal = error
            continue
        # The record holds all that the rules read, and no name.
        if wanted.rules.tobytes() == game.rules.tobytes():
            return renaming, wanted
    raise refusal


def _renamed_config(game: Game, renaming: Renaming) -> dict[str, Any]:
    config, rows = {key: value for key, value in game.full_config().items() if key != "deck"}, []
    for row, card in zip(card_rows(game).values(), game.config.cards, strict=True):
        rows.append({key: renaming.value(key, value) for key, value in row.items()})
        if row["name"] == renaming.old:
            rows[-1] |= {"name": renaming.new} | dict.fromkeys(row.keys() & {"label"})
        if counts_by_option(game):
            rows[-1]["count"] = card.count
    if config.get("decks"):
        config["decks"] = [{renaming.name(card): n for card, n in deck.items()} for deck in config["decks"]]
    return config | {"cards": rows}


def _lacking(found: Game, wanted: Game) -> Edits:
    """A list does not differ by its order, or by a standard card that stays behind with no copies."""
    theirs, left_behind = plain_values(found), card_rows(found).keys() - card_rows(wanted).keys()

    def meaning(key: Key, value: object) -> object:
        return set(value) - left_behind if key[0] == "cards" and isinstance(value, list) else value

    return {
        key: value
        for key, value in plain_values(wanted).items()
        if meaning(key, theirs.get(key, value)) != meaning(key, value) and key[-1] not in _MAY_DIFFER
    }


def _read_back(file: FileContents, kind: type[Game], what: str) -> Game:
    with contextlib.suppress(InputError):
        return kind(file)
    raise _by_hand(file, what)


def _by_hand(file: FileContents, what: str) -> InputError:
    return InputError(printable(f"{file.name}: does not read back with {what}; type that in the file itself"))
