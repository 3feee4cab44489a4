"""The mended config, as a file of the form in which the original was given."""

import contextlib
import json
import warnings
from collections.abc import Iterable, Mapping
from pathlib import PurePath
from typing import Any

from ruamel.yaml.error import YAMLError

from matclash_audit.balancer.editing import edited
from matclash_audit.balancer.settings import as_played, card_groups, plain_values
from matclash_env.cards.sheet_tables import SHEET_SUFFIXES
from matclash_env.core.config import config_bytes
from matclash_env.core.game import Game
from matclash_env.errors import InputWarning, warn
from matclash_env.files.layering import FileContents
from matclash_env.files.schema import Key
from matclash_env.files.spreadsheets import is_workbook
from matclash_env.files.writing import to_yaml

_EXPORTED_AS = {".txt": ".tsv", ".tab": ".tsv"}
_PASSES = 4


def as_file(given: Mapping[str, Any] | FileContents) -> FileContents:
    """The original, under the name that the mended one will have."""
    if isinstance(given, Mapping):
        plain = json.loads(
            json.dumps(given, default=lambda part: dict(part) if isinstance(part, Mapping) else str(part))
        )
        return FileContents("balanced.yaml", to_yaml(plain).encode())
    suffix = PurePath(given.name).suffix.lower()
    suffix = suffix if suffix in (*SHEET_SUFFIXES, *_EXPORTED_AS, ".yml", ".json") else ".yaml"
    return FileContents(f"balanced{'.xlsx' if is_workbook(given.data) else suffix}", given.data)


def mended_file(original: FileContents, keys: Iterable[Key], mended: Game) -> tuple[bytes, Game]:
    """The original with these keys edited, and the game that it reads back as. No edit is trusted unread."""
    wanted, keys = plain_values(mended), list(keys)
    for keep_formulas in (True, False)[: 1 + is_workbook(original.data)]:
        with (
            contextlib.suppress(ValueError, YAMLError),
            warnings.catch_warnings(action="ignore", category=InputWarning),
        ):
            file, edits = original, {key: wanted[key] for key in keys}
            # A second pass puts back what a card that is `like` an edited one took from it.
            for _ in range(_PASSES):
                if edits:
                    file = FileContents(file.name, edited(file, edits, mended, keep_formulas))
                if as_played(game := type(mended)(file)) == as_played(mended):
                    return file.data, game
                edits = _differences(game, mended)
    warn(f"the config could not be edited as it was typed, so {original.name} is written afresh, in full")
    suffix = PurePath(original.name).suffix
    suffix = _EXPORTED_AS.get(suffix, suffix) if mended.card_list or suffix == ".json" else ".yaml"
    return config_bytes(mended, f"balanced{suffix}"), mended


def _differences(game: Game, wanted: Game) -> dict[Key, Any]:
    """An edit of a shared name stands for those of its cards."""
    found, edits = plain_values(game), dict[Key, Any]()
    shared = {card: name for name, cards in card_groups(wanted).items() for card in cards if card != name}
    for key, value in plain_values(wanted).items():
        is_covered = len(key) > 1 and (key[0], shared.get(str(key[1])), *key[2:]) in edits
        if found.get(key, value) != value and not is_covered:
            edits[key] = value
    return edits
