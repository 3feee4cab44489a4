"""Show how a file of cards is read, and what is wrong on their faces, without playing."""

import argparse
import textwrap
from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len, set_cell_size

from matclash_app.commands import Outcome, add_game_arguments
from matclash_env.cards.sheets.account import Account
from matclash_env.core.config import read_account
from matclash_env.core.game import Game
from matclash_env.errors import warnings_as_notes
from matclash_env.files.grids import Place, column_letters
from matclash_env.files.layering import FileContents, fetch
from matclash_env.files.schema import FORMAT
from matclash_env.files.spreadsheets import MAX_WORKBOOK_BYTES
from matclash_env.files.walking import options_of
from matclash_env.registry import game_type
from matclash_env.render.words import counted

_WIDTH = 110
_NOT_LISTED = (
    "name",
    "count",
    "ability",
    "understood",
    "fine_print",
    "where",
    "commentary",
    "stop_commentary",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser, seeded=False)


def run(options: argparse.Namespace) -> Outcome:
    # Imported here, so that the other commands do not wait for it.
    from matclash_audit.faces import face_findings

    kind = game_type(options.game)
    given = fetch(options.config, "config", kind.shipped_configs(), MAX_WORKBOOK_BYTES)
    with warnings_as_notes() as notes:
        game = kind(given)
    account = read_account(kind, given) if isinstance(given, FileContents) else None
    ours, usual = options_of(game.full_config()), options_of(kind().full_config())
    document = {
        "format": FORMAT,
        "game": game.versioned_name(),
        "columns": list(_columns(account)) if account else [],
        "cards": _cards(game, account),
        "options": {name: value for name, value in ours.items() if value != usual.get(name)},
        "unused": account.plain_unused() if account else [],
        "notes": account.notes if account else notes,
        "findings": face_findings(game),
    }
    return Outcome("\n".join(_lines(document, game)), document)


def _columns(account: Account) -> Iterator[dict[str, str]]:
    for table in account.tables:
        for column, key in sorted(
            ({at: key for key, at in table.columns.items()} | table.extra_columns).items()
        ):
            header = table.header.get(column) or f"column {column_letters(column)}"
            yield {"where": str(Place(table.grid, None, column)), "header": header, "key": key}


def _cards(game: Game, account: Account | None) -> list[dict[str, Any]]:
    """Each with its keys, its abilities as they were understood, and its row."""
    if game.card_list is None:
        return []
    config = game.config.model_dump(mode="json")
    rows = [
        {key: value for key, value in row.items() if value is not None}
        for row in game.card_list.counted(config)
    ]
    for row, name, abilities in zip(rows, game.card_list.full_names(rows), game.abilities, strict=True):
        row["understood"] = [ability.text for ability in abilities]
        if fine_print := game.card_face(name).get("fine_print"):
            row["fine_print"] = fine_print
        if config.get("decks"):
            row["decks"] = [deck.get(row["name"], 0) for deck in config["decks"]]
            row["count"] = sum(row["decks"])
    if account:
        # A row may stand for several cards of one name.
        for row, index in zip(rows, account.origins, strict=True):
            table, numbers = account.cards[index]
            row["where"] = ", ".join([str(Place(table.grid, numbers[0])), *map(str, numbers[1:])])
    return rows


def _lines(document: dict[str, Any], game: Game) -> Iterator[str]:
    cards = document["cards"]
    size = f": {counted(sum(card['count'] for card in cards), 'card')} of {counted(len(cards), 'kind')}"
    yield document["game"] + (size if cards else "")
    renamed = [
        f"{column['header']!r} is {column['key']}"
        for column in document["columns"]
        if column["header"].casefold().replace(" ", "_") != column["key"]
    ]
    options = [
        f"{name}: {_plain(value)}"
        for name, value in document["options"].items()
        if name != "decks" or not cards
    ]
    sections = {
        "Columns": _wrapped("; ".join(dict.fromkeys(renamed))),
        "Cards": list(_card_lines(cards)),
        "Options that are not the usual ones": [line for option in options for line in _wrapped(option)],
        "Not used": [
            line for each in document["unused"] for line in _wrapped(f"{each['where']}: {each['why']}")
        ],
        "Notes": [line for note in document["notes"] for line in _wrapped(note)],
        "Findings": [
            line
            for each in document["findings"]
            for line in _wrapped(f"{each['severity']}: {each['summary']}")
        ],
    }
    if document["unused"]:
        sections["Not used"].append("  To have one of these read, give --column, --sheet or --row.")
    for title, lines in sections.items():
        if lines:
            yield from ("", title, *lines)
    if game.card_list and not document["findings"]:
        yield from ("", "Nothing is wrong on the cards' faces. 'matclash audit' judges them in play.")


def _card_lines(cards: list[dict[str, Any]]) -> Iterator[str]:
    counts = [" + ".join(map(str, card.get("decks", [card["count"]]))) for card in cards]
    count_width = max(map(len, counts), default=0)
    name_width = max((cell_len(card["name"]) for card in cards), default=0)
    margin = " " * (count_width + name_width + 6)
    for card, count in zip(cards, counts, strict=True):
        keys = [
            key if value is True else f"{key} {_plain(value)}"
            for key, value in card.items()
            if key not in (*_NOT_LISTED, "decks")
        ]
        start = f"  {count:>{count_width}}  {set_cell_size(card['name'], name_width)}  "
        yield from textwrap.wrap("; ".join(keys), _WIDTH, initial_indent=start, subsequent_indent=margin) or [
            start
        ]
        for text in card["understood"]:
            yield from textwrap.wrap(
                f'"{text}"', _WIDTH, initial_indent=margin, subsequent_indent=margin + " "
            )
        yield from textwrap.wrap(
            card.get("fine_print", ""), _WIDTH, initial_indent=margin, subsequent_indent=margin
        )


def _plain(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="    ")
