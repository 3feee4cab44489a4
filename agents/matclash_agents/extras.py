"""Libraries that come only with an extra."""

import importlib
from typing import Any

from matclash_env.errors import InputError


def import_extra(module: str, extra: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError:
        raise InputError(
            f"{purpose} needs {module.partition('.')[0]}: install matclash with its extra '{extra}', "
            f'as in pip install ".[{extra}]"'
        ) from None
