"""The user's own file, with new limits on some of its cards."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from matclash_audit.balancer.mended import as_file, mended_file
from matclash_env.core.game import Game
from matclash_env.editing.values import Edits, card_rows, config_with
from matclash_env.files.layering import FileContents


def as_limited(given: Mapping[str, Any] | FileContents) -> FileContents:
    """The original, under the name that the limited one will have."""
    file = as_file(given)
    return file._replace(name=f"limited{PurePath(file.name).suffix}")


def limited_file(original: FileContents, game: Game, limits: Mapping[str, int]) -> bytes:
    edits: Edits = {("cards", card, "limit"): limit for card, limit in limits.items()}
    wanted = type(game)(config_with(game, edits))
    data, written = mended_file(original, edits, wanted)
    # A card that is `like` a limited one may have taken its limit, though it is in no deck of the file.
    rows = card_rows(written)
    if taken := [
        card for card, row in card_rows(wanted).items() if rows[card].get("limit") != row.get("limit")
    ]:
        return mended_file(
            original._replace(data=data), [("cards", card, "limit") for card in taken], wanted
        )[0]
    return data
