"""The one walk over nested settings."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from matclash_env.files.schema import Key


def walk(
    data: Any, is_leaf: Callable[[Key, Any], bool] | None = None, key: Key = ()
) -> Iterator[tuple[Key, Any]]:
    """Each innermost value with the way to it, in order. An empty mapping or list is a value.

    `is_leaf(key, part)` says of a mapping or a list within `data` that it is wanted whole.
    """
    for name, part in data.items() if isinstance(data, Mapping) else enumerate(data):
        way = (*key, name)
        if isinstance(part, Mapping | list | tuple) and part and not (is_leaf and is_leaf(way, part)):
            yield from walk(part, is_leaf, way)
        else:
            yield way, part


def options_of(config: Mapping[str, Any]) -> dict[str, Any]:
    """A config's options under names such as `rules.draws`, with each list whole.

    Its cards and their counts are left out.
    """
    options = {name: part for name, part in config.items() if name not in ("cards", "deck")}
    leaves = walk(options, lambda _, part: not isinstance(part, Mapping))
    return {".".join(map(str, key)): value for key, value in leaves}
