"""Writing plain data into a record, such as a config into the one that the rules read."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pydantic

from matclash_env.core.state import Array, Record
from matclash_env.errors import InputError, quoted


def fill(record: Record, /, **values: Any) -> None:
    """Write each value into the field of its name, or say that it does not fit.

    A list fills the start of its field, one number fills all of it, and None leaves it alone. A field that
    is a record takes a mapping or a `Section`, and an array of records a list of those.
    """
    _write(np.asarray(record), values, "")


def _write(target: Array, value: Any, path: str) -> None:
    if value is None:
        return
    if isinstance(value, Mapping | pydantic.BaseModel):
        for name, part in dict(value).items():
            if name not in (target.dtype.names or ()):
                raise InputError(f"the record has no field '{path}{name}'")
            _write(target[name], part, f"{path}{name}.")
    elif not isinstance(value, list | tuple | range):
        _write_array(target, np.asarray(value), path)
    elif target.ndim == 0 and target.dtype.names:
        _write(target, dict(zip(target.dtype.names, value, strict=True)), path)
    elif target.ndim == 0 or len(value) > len(target):
        raise InputError(f"the field '{path[:-1]}' has no room for a list of {len(value):,}")
    elif all(isinstance(item, int | float | np.generic) for item in value):
        _write_array(target, np.array(value), path)
    elif all(isinstance(item, Mapping) for item in value):  # By column, which is much faster.
        rows: Any = value
        _write(target, {name: [row.get(name) for row in rows] for name in set().union(*rows)}, path)
    else:
        for index, item in enumerate(value):
            _write(target[index, ...], item, path)


def _write_array(target: Array, values: Array, path: str) -> None:
    if values.ndim > target.ndim or any(map(int.__gt__, values.shape, target.shape)):
        raise InputError(f"the field '{path[:-1]}' has no room for an array of shape {values.shape}")
    if not values.size:
        return
    start: Any = (*map(slice, values.shape), ...)
    part = target[start]
    values = values.reshape(values.shape + (1,) * (target.ndim - values.ndim))
    if values.dtype.kind in "biuf" or values.dtype == target.dtype:
        part[...] = values
        if part.dtype.kind not in "iu" or (part == values).all():
            return
        values = np.broadcast_to(values, part.shape)[part != values]
    misfit = quoted(values.ravel().tolist()[0])
    raise InputError(f"the field '{path[:-1]}', of {part.dtype}, cannot hold {misfit}")
