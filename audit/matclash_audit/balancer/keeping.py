"""`--keep`: the keys of a config that the balancer must leave alone."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from matclash_audit.balancer.settings import Setting
from matclash_env.core.game import Game
from matclash_env.editing.values import (
    card_groups,
)
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.names import Names
from matclash_env.files.schema import Key


def read_kept(game: Game, typed: Iterable[str] | None) -> list[Key]:
    """Each key as the config spells it. One that the config lacks is refused."""
    tree = game.full_config()
    if game.card_list:
        names = card_groups(game)
        tree |= {"deck": dict.fromkeys(names), "cards": dict.fromkeys(names, game.card_list.keys)}
    kept = []
    for text in typed or () if isinstance(typed, Iterable | None) and not isinstance(typed, str) else [typed]:
        try:
            kept.append(_read_key(game, tree, text))
        except InputError as error:
            raise InputError(printable(f"keep {quoted(text)}: {error}")) from None
    return list(dict.fromkeys(kept))


def is_kept(game: Game, setting: Setting, kept: Iterable[Key]) -> bool:
    """A card's count is under both `deck.NAME` and `cards.NAME`, but `cards` alone leaves counts free."""
    names = [name for name, cards in card_groups(game).items() if set(cards) & set(setting.cards)]
    places: list[Key]
    if setting.is_count:
        places = [place for name in names for place in (("deck", name), ("cards", name, "count"))]
    else:
        places = [("cards", name, setting.key[-1]) for name in names]
    return any(
        place[: len(key)] == key and not (setting.is_count and key == ("cards",))
        for key in kept
        for place in (setting.key, *places)
    )


def _read_key(game: Game, tree: dict[str, Any], text: object) -> Key:
    if not isinstance(text, str) or not text.strip():
        raise InputError("name a key of the config, such as rules or deck.NAME")
    parts, key = re.sub(r"\[(\d+)\]", r".\1", text.strip()).split("."), list[str | int]()
    if not Names("key", tree).find(parts[0]):
        for section, inner in tree.items():
            if isinstance(inner, Mapping) and (name := Names("key", inner, game.aliases).find(text)):
                raise InputError(f"give the whole key, such as {section}.{name}")
    node: Any = tree
    while parts:
        if isinstance(node, list):
            step: str | int = Names("place", map(str, range(len(node)))).index(parts.pop(0))
        elif isinstance(node, Mapping | Names):
            names = node if isinstance(node, Names) else Names("key", node, game.aliases)
            # A card's name may hold a dot.
            length = next((n for n in range(len(parts), 1, -1) if names.find(".".join(parts[:n]))), 1)
            step, parts = names.match(".".join(parts[:length])), parts[length:]
        else:
            raise InputError(f"'{key[-1]}' has no parts")
        key.append(step)
        node = None if isinstance(node, Names) else node[step]
    return tuple(key)
