"""A sweep as the command reads it from `--seeds` and `--vary`, and prints it."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from matclash_env.errors import InputError, quoted
from matclash_env.files.schema import MAX_SEED, read_seed, whole_argument

_VALUE = r"\[[^\[\]]*\]|[^,\[\]]+"
_VARIED = re.compile(rf"([^=]+)=((?:{_VALUE})(?:,\s*+(?:{_VALUE}))*)")
_MOST_SEEDS = 10**5
_Format = Callable[[float], str]
RATE: _Format = "{:.1%}".format


def read_seeds(words: Sequence[str] | None, first: str | None) -> list[int] | None:
    """A lone number is a count, from `--seed`. Anything else lists seeds and ranges of them."""
    if not words:
        return None if first is None else [read_seed(first)]
    if len(words) == 1 and not re.search("[-,]", words[0]):
        start = read_seed(first or 0)
        return list(range(start, start + whole_argument("--seeds", words[0], 1, _MOST_SEEDS)))
    if first is not None:
        raise InputError("--seed goes only with a count of seeds, such as --seeds 5")
    seeds: list[int] = []
    for part in re.findall(r"[^,\s]+", " ".join(words)):
        low, dash, high = part.partition("-")
        start = whole_argument("--seeds", low or part, 0, MAX_SEED)
        seeds += range(
            start, whole_argument("--seeds", high if dash else low, start, start + _MOST_SEEDS) + 1
        )
    return seeds


def read_varied(options: Sequence[str] | None) -> dict[str, list[Any]]:
    """`entropy=0.02,0.05` and `trunk=[64,64],[128]` as lists of values. The recipe checks them."""
    varied: dict[str, list[Any]] = {}
    for option in options or ():
        typed = _VARIED.fullmatch(option.strip())
        if typed is None:
            raise InputError(f"--vary: expected KEY=A,B or KEY=[A,B],[C,D], but found {quoted(option)}")
        if re.search(r"\d,0\d\d", option):
            raise InputError(f"--vary: commas part the values of {quoted(option)}; write 1000 or 1e3")
        values = [value.strip() for value in re.findall(_VALUE, typed[2]) if value.strip()]
        varied.setdefault(typed[1].strip(), []).extend(
            re.findall(r"[^,\s]+", value[1:-1]) if value.startswith("[") else value for value in values
        )
    return varied


def sweep_table(result: dict[str, Any]) -> list[str]:
    """A row a run, best settings first, with the mean of each setting's seeds."""
    runs = {run["folder"]: run for run in result["runs"]}
    rivals = list(result["settings"][0]["mean_win_rate"])
    rows = [["run", "steps", "games", *(f"v {rival.replace('_', ' ')}" for rival in rivals)]]
    for setting in result["settings"]:
        for run in (runs[folder] for folder in setting["runs"]):
            matches = [run["evaluation"][rival] for rival in rivals]
            rates = [estimate_text(match["win_rate"], match["interval"], RATE) for match in matches]
            rows.append([run["folder"], f"{run['steps']:,}", f"{matches[0]['games']:,}", *rates])
        if len(setting["runs"]) > 1:
            means = [
                estimate_text(setting["mean_win_rate"][each], setting["interval"][each], RATE)
                for each in rivals
            ]
            rows.append([f"  mean of {len(setting['runs'])} seeds", "", "", *means])
        if gap := setting["difference"]:
            text = estimate_text(gap["mean"], gap["interval"], in_points)
            cells = [text if rival == result["ranked_by"] else "" for rival in rivals]
            rows.append(["  points from the best", "", "", *cells])
    return [f"{result['game']}: win rates with 95% intervals, best settings first", *aligned(rows)]


def settings_table(settings: Sequence[dict[str, Any]], what: str, mean: _Format, gap: _Format) -> list[str]:
    """Each setting of the sweeps among some bots, if any has several seeds."""
    rows = [["setting", "seeds", what, "from the best"]]
    for setting in settings:
        behind = setting["difference"]
        cells = [
            setting["setting"],
            str(len(setting["bots"])),
            estimate_text(setting["mean"], setting["interval"], mean),
        ]
        rows.append([*cells, estimate_text(behind["mean"], behind["interval"], gap) if behind else ""])
    if not any(setting["interval"] for setting in settings):
        return []
    return ["", "By setting, with 95% intervals over seeds", *aligned(rows)]


def in_points(gap: float) -> str:
    return f"{100 * gap:+.1f}"


def estimate_text(value: float, interval: Sequence[float] | None, form: _Format) -> str:
    return f"{form(value)} ({form(interval[0])} to {form(interval[1])})" if interval else form(value)


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
