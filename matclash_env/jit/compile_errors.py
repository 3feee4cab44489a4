"""Numba reports a failure at length, once for each caller. An author needs the cause and its line."""

import re
import traceback
from pathlib import Path

import numba

from matclash_env.jit.pipeline import ForeignChance

_PACKAGE = Path(__file__).resolve().parents[1]
_NOT_THE_AUTHORS = (
    *(_PACKAGE / part for part in ("core", "jit", "kernels")),
    Path(numba.__file__).resolve().parent,
)
_HINT = "A rule can call only other @rule functions, and cannot make lists or arrays."


def explain(error: Exception) -> str:
    if isinstance(error, ForeignChance):
        return str(error).rpartition("pipeline (step: native lowering)\n")[2]
    report = re.sub(r"\x1b\[\d+m", "", str(error))
    places = re.findall(r'File "(.+)", line (\d+):', report)
    # A misspelt field is a bare KeyError, whose place only the compiler's own frames know.
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        if place := getattr(frame.f_locals.get("constraint"), "loc", None):
            places.append((place.filename, place.line))
    where = next((f"\n{file}, line {line}" for file, line in places if _is_the_authors(Path(file))), "")
    if isinstance(error, KeyError):
        return f"a record has no field {report}{where}"
    cause = re.split(r"Failed in nopython mode pipeline.*", report)[-1].strip().partition("\n")[0]
    return f"{cause or type(error).__name__}{where}\n{_HINT}"


def _is_the_authors(file: Path) -> bool:
    return not any(file.resolve().is_relative_to(folder) for folder in _NOT_THE_AUTHORS)
