"""Setting values in a user's own YAML, JSON or sheet, and leaving the rest of it as it was."""

import functools
import io
import json
from collections.abc import Mapping, MutableMapping, Sequence
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.util import load_yaml_guess_indent

from matclash_audit.balancer.settings import part_at, share_of
from matclash_env.cards.card_list import CardList
from matclash_env.cards.sheet_reading import Sheet, flattened
from matclash_env.cards.sheet_tables import Table, find_tables
from matclash_env.cards.sheet_writing import option_cell
from matclash_env.core.game import Game
from matclash_env.files.layering import FileContents
from matclash_env.files.names import Names
from matclash_env.files.reading import decode
from matclash_env.files.schema import FORMAT, Key
from matclash_env.files.spreadsheets import Value, edited_delimited, edited_workbook, is_workbook

Edits = Mapping[Key, Any]
"""By the keys of `plain_values`."""


def edited(file: FileContents, edits: Edits, game: Game, keep_formulas: bool) -> bytes:
    """`game` has the config that is wanted. A card that is `like` an edited one changes with it."""
    tables = find_tables(file, game.card_list.keys) if game.card_list else None
    if tables is not None:
        return _edited_sheet(file, tables, edits, game, keep_formulas)
    text = decode(file.data)
    if text.lstrip().startswith("{") and not file.name.lower().endswith((".yaml", ".yml")):
        document = _edited_document(json.loads(text), edits, game)
        return json.dumps(document, indent=2, ensure_ascii=False).encode() + b"\n"
    yaml, written = YAML(), io.StringIO()
    yaml.preserve_quotes, yaml.width = True, 4096
    document, indent, offset = load_yaml_guess_indent(text, yaml=yaml)
    yaml.indent(sequence=indent, offset=offset)
    # A file of comments alone has no document to hang them on.
    written.write(f"{text.rstrip()}\n".lstrip() if document is None else "")
    yaml.dump(_edited_document({} if document is None else document, edits, game), written)
    return written.getvalue().encode()


def _edited_document(document: Any, edits: Edits, game: Game) -> Any:
    def spelled(part: Mapping[Any, Any], key: object, names: Names | None = None) -> Any:
        names = names or Names("key", [str(key)], game.aliases)
        return next((typed for typed in part if names.find(typed, strict=True) == key), key)

    def section(part: MutableMapping[Any, Any], key: object) -> Any:
        if part.get(typed := spelled(part, key)) is None:
            part[typed] = {}
        return part[typed]

    if spelled(document, "format") not in document:
        document["format"] = FORMAT
    for key, value in edits.items():
        if game.card_list is None or key[0] not in ("cards", "deck"):
            # A list replaces the default's whole, so it is written whole.
            key = key[: next((at for at, step in enumerate(key) if isinstance(step, int)), None)]
            part = functools.reduce(section, key[:-1], document)
            part[spelled(part, key[-1])] = part_at(game.full_config(), key)
            continue
        keys, name, field = game.card_list.keys, str(key[1]), "count" if key[0] == "deck" else key[2]
        cards, deck = (document.get(spelled(document, part)) or {} for part in ("cards", "deck"))
        if isinstance(cards, Mapping):
            rows = [cards.get(spelled(cards, name)) or {}]
        else:
            rows = [
                cards[at] for at in _rows_named(game.card_list, [keys.match_keys(c) for c in cards], name)
            ]
        is_in_rows = any(spelled(row, field, keys) in row for row in rows)
        if field == "count" and (spelled(deck, name) in deck or not is_in_rows):
            section(document, "deck")[spelled(deck, name)] = value
            rows = rows if is_in_rows and isinstance(cards, Mapping) else []
        elif isinstance(cards, Mapping):
            rows = [section(section(document, "cards"), name)]
        for at, row in enumerate(rows):
            row[spelled(row, field, keys)] = share_of(value, len(rows), at) if field == "count" else value
    return document


def _rows_named(cards: CardList, rows: Sequence[Any], name: str) -> list[int]:
    groups = cards.groups(rows)
    return groups.get(Names("card", groups).find(name) or "", [])


def _edited_sheet(
    file: FileContents, tables: list[Table], edits: Edits, game: Game, keep_formulas: bool
) -> bytes:
    assert game.card_list is not None
    sheet = Sheet(tables, game.card_list, type(game)().config.model_dump(mode="json"), file.name)
    cells: dict[tuple[str, int, int], Value] = {}

    def new_column(table: Table, header: str) -> int:
        taken = [column for name, _, column in cells if name == (table.grid.name or "")]
        column = 1 + max(*taken, *map(max, table.grid.rows.values()))
        cells[table.grid.name or "", table.header_row, column] = header
        return column

    options = {"format": FORMAT} | flattened(game.full_config())
    changed = [] if "format" in sheet.option_cells else ["format"]
    for key, value in edits.items():
        if key[0] not in ("cards", "deck"):
            changed += [name for name in options if f"{'.'.join(map(str, key))}.".startswith(f"{name}.")]
            continue
        field = "count" if key[0] == "deck" else str(key[2])
        rows = _rows_named(game.card_list, sheet.changes["cards"], str(key[1]))
        for at, index in enumerate(rows):
            table, row, columns = sheet.card_places[index]
            if field not in columns:
                columns[field] = new_column(table, field)
            cell = share_of(value, len(rows), at) if field == "count" else value
            cells[table.grid.name or "", row, columns[field]] = option_cell(cell)
    for name in dict.fromkeys(changed):
        if name in sheet.option_cells:
            table, row, column = sheet.option_cells[name]
            cell = option_cell(options[name])
            cells[table.grid.name or "", row, column] = cell if table.holds_options else f"{name}: {cell}"
        else:
            new_column(sheet.card_places[0][0], f"{name}: {option_cell(options[name])}")
    if is_workbook(file.data):
        return edited_workbook(file.data, cells, keep_formulas)
    return edited_delimited(file.data, tables[0].grid.delimiter, {at[1:]: cell for at, cell in cells.items()})
