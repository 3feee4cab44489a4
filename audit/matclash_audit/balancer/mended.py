"""The mended config, as a file of the form in which the original was given."""

import json
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any

from matclash_env.core.config import config_bytes
from matclash_env.core.game import Game
from matclash_env.editing.files import edited_file
from matclash_env.errors import InputError, warn
from matclash_env.files.layering import FileContents
from matclash_env.files.schema import Key
from matclash_env.files.spreadsheets import SHEET_SUFFIXES, is_workbook
from matclash_env.files.writing import to_yaml

_EXPORTED_AS = {".txt": ".tsv", ".tab": ".tsv"}


def as_file(given: Mapping[str, Any] | FileContents) -> FileContents:
    """The original, under the name that the mended one will have."""
    if isinstance(given, Mapping):
        plain = json.loads(
            json.dumps(given, default=lambda part: dict(part) if isinstance(part, Mapping) else str(part))
        )
        return FileContents("balanced.yaml", to_yaml(plain).encode())
    suffix = PurePath(given.name).suffix.lower()
    suffix = suffix if suffix in (*SHEET_SUFFIXES, *_EXPORTED_AS, ".yml", ".json") else ".yaml"
    return given._replace(name=f"balanced{'.xlsx' if is_workbook(given.data) else suffix}")


def mended_file(original: FileContents, keys: Iterable[Key], mended: Game) -> tuple[bytes, Game]:
    """A search is too dear to lose, so a file that fails here despite `check_editable` is written afresh."""
    try:
        edited = edited_file(original, keys, mended)
    except InputError as error:
        suffix = PurePath(original.name).suffix
        suffix = _EXPORTED_AS.get(suffix, suffix) if mended.card_list or suffix == ".json" else ".yaml"
        warn(f"the config is written afresh, without your notes, because {error}")
        return config_bytes(mended, f"balanced{suffix}"), mended
    for note in edited.notes:
        warn(f"{original.name}: {note}")
    return edited.file.data, edited.game
