"""A sweep as the command reads it from `--seeds` and `--vary`, and prints it."""

import re
from collections.abc import Sequence
from typing import Any

from matclash_env.errors import InputError, quoted
from matclash_env.files.schema import MAX_SEED, read_seed, whole_argument

_VALUE = r"\[[^\[\]]*\]|[^,\[\]]+"
_VARIED = re.compile(rf"([^=]+)=((?:{_VALUE})(?:,\s*+(?:{_VALUE}))*)")
_MOST_SEEDS = 10**5
_RATE = "{:.1%} ({:.1%} to {:.1%})"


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
    rows = [["run", "steps", "games", *(f"v {rival}" for rival in rivals)]]
    for setting in result["settings"]:
        for run in (runs[folder] for folder in setting["runs"]):
            matches = [run["evaluation"][rival] for rival in rivals]
            rates = [_RATE.format(match["win_rate"], *match["interval"]) for match in matches]
            rows.append([run["folder"], f"{run['steps']:,}", f"{matches[0]['games']:,}", *rates])
        if len(setting["runs"]) > 1:
            means = [
                _RATE.format(setting["mean_win_rate"][each], *setting["interval"][each]) for each in rivals
            ]
            rows.append([f"  mean of {len(setting['runs'])} seeds", "", "", *means])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        f"{result['game']}: win rates with 95% intervals, best settings first",
        *("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows),
    ]
