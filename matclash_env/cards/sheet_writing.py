"""A config as a spreadsheet that reads back as the same game."""

import json
import re
from collections.abc import Mapping
from typing import Any

from matclash_env.cards.card_list import CardList, Row
from matclash_env.cards.sheets.cells import NOTHING
from matclash_env.cards.sheets.choosing import WORDS_SHEET
from matclash_env.cards.sheets.terms import DRAFT_COUNT
from matclash_env.cards.vocabulary import FORMULA
from matclash_env.files.delimited import delimited_bytes
from matclash_env.files.grids import Value
from matclash_env.files.schema import FORMAT
from matclash_env.files.walking import options_of
from matclash_env.files.workbooks import workbook_bytes

_NOTHING = "n/a"  # A dash would need guarding against being run as a formula.


def sheet_bytes(
    cards: CardList, config: Mapping[str, Any], defaults: Mapping[str, Any], suffix: str
) -> bytes:
    """A workbook has a sheet of all the options. A text file, which has just one table, has those that
    differ from the defaults at the end of its header, where sorting or deleting rows cannot harm them."""
    keys, counted = list(cards.keys.names), cards.counted(config)
    rows: list[list[Value]] = [[card_cell(cards, row, key) for key in keys] for row in counted]
    options: dict[str, Any] = {"format": FORMAT} | options_of(config)
    if options.get("decks"):
        decks = options.pop("decks")
        keys[1:2] = ["deck 1", "deck 2", DRAFT_COUNT]
        for row, card in zip(rows, counted, strict=True):
            row[1:1] = [deck.get(card["name"], 0) for deck in decks]
    if suffix == ".xlsx":
        sheets: dict[str, list[list[Value]]] = {
            "Cards": [[*keys], *rows],
            "Options": [
                ["option", "value"],
                *([name, option_cell(value)] for name, value in options.items()),
            ],
        }
        if words := cards.vocabulary:
            sheets[WORDS_SHEET] = [[part, text] for part, text in (("part", FORMULA), *words.listing())]
        return workbook_bytes(sheets, wide=["ability"])
    standard = options_of(defaults)
    changed = [f"{name}: {option_cell(v)}" for name, v in options.items() if standard.get(name, ()) != v]
    padded = [[*row, *[None] * len(changed)] for row in rows]
    return delimited_bytes([[*keys, *changed], *padded], "\t" if suffix == ".tsv" else ",")


def card_cell(cards: CardList, row: Row, key: str) -> Value:
    value = row.get(key)
    if value == [] and cards.card_type.model_fields[key].default != []:
        return "[]"
    if value in (None, "", []):
        # In a copy's row, a blank cell would take its origin's value.
        return _NOTHING if key in row and row.get("like") else None
    if isinstance(value, list):
        return ", ".join(_item(str(item)) for item in value)
    if isinstance(value, str) and key != "name" and NOTHING.fullmatch(value):
        return f'"{value}"'
    return option_cell(value)


def _item(name: str) -> str:
    needs_quotes = re.search(r'[,;"\[\]]', name) or NOTHING.fullmatch(name) or name.casefold() == "none"
    return '"{}"'.format(name.replace('"', '""')) if needs_quotes else name


def option_cell(value: object) -> Value:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str | int | float):
        return value
    return _NOTHING if value is None else json.dumps(value, ensure_ascii=False)
