"""Gymnasium's NumpyToTorch and its kin convert all of an info, but know no text and no array of objects."""

import functools
from typing import Any

import numpy as np
from gymnasium.error import DependencyNotInstalled


@functools.cache
def pass_names_through() -> None:
    """Extend their dispatch. It changes only what would raise an error, or garble a string."""
    try:
        from gymnasium.wrappers.array_conversion import array_conversion
    except (ImportError, DependencyNotInstalled):
        return  # Then those wrappers cannot be used at all.
    of_numbers = array_conversion.dispatch(np.ndarray)

    def of_any_array(array: Any, *target: Any, **options: Any) -> Any:
        if array.dtype != object:
            return of_numbers(array, *target, **options)
        return [array_conversion(each, *target, **options) for each in array]

    array_conversion.register(np.ndarray, of_any_array)
    array_conversion.register(str, lambda text, *_target, **_options: text)
