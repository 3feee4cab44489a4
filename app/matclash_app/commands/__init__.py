"""One module a command, named for it, each with `add_arguments(parser)` and `run(options)`."""

import argparse
import contextlib
import functools
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from matclash_env.errors import InputError, printable
from matclash_env.files.answers import Answers
from matclash_env.files.layering import FileContents, with_answers
from matclash_env.files.spreadsheets import TEXT_SUFFIXES

BOT_HELP = (
    "random, heuristic, ppo, general, search[:N[:BOT]], level:1 to level:5, mix:BOT=SHARE,..., "
    "a checkpoint, a run's folder, an .onnx file, or module:attribute"
)

_FILE_OPTIONS = ("config", "against", "since", "decks", "start")
"""The options of any command that may name spreadsheets."""


@dataclass(frozen=True)
class Outcome:
    text: str
    document: Any
    """What `--json` prints."""
    failures: Sequence[str] = ()
    """Checks that did not hold. Any makes the exit status 1."""


def add_game_arguments(
    parser: argparse.ArgumentParser, *, optional: bool = False, seeded: bool = True
) -> None:
    parser.add_argument("game", nargs="?" if optional else None, metavar="GAME", help="see 'matclash games'")
    add_config_arguments(parser)
    if seeded:
        parser.add_argument("--seed", metavar="N", help="one seed gives one result (default: 0)")


def add_config_arguments(
    parser: argparse.ArgumentParser, help: str = "changes to the deck and rules, or a shipped config's name"
) -> None:
    parser.add_argument("--config", metavar="FILE", help=help)
    answers = parser.add_argument_group(
        "what a spreadsheet means, where 'matclash check' asks; give any number"
    )
    for flag, form, meaning in (
        ("--column", "HEADER=KEY", "what a column holds, such as Qty=count, C=points or Art=ignore"),
        ("--sheet", "NAME", "a sheet to use, in place of the other sheets of its kind; or NAME=ignore"),
        (
            "--row",
            "ROW=MEANING",
            "by its number or first text: card, option, header, ignore or ignore_section",
        ),
    ):
        answers.add_argument(flag, action="append", default=[], metavar=form, help=meaning)


def apply_answers(options: argparse.Namespace) -> None:
    """Join `--column`, `--sheet` and `--row` to the spreadsheets that a command is given."""
    answers = Answers.from_flags(*(getattr(options, flag, ()) for flag in ("column", "sheet", "row")))
    if not answers:
        return
    given = {name: getattr(options, name) for name in _FILE_OPTIONS if hasattr(options, name)}
    listed = [path for value in given.values() for path in (value if isinstance(value, list) else [value])]
    paths = [path for path in listed if isinstance(path, str) and _may_be_a_sheet(path)]
    if not paths:
        raise InputError("--column, --sheet and --row need a spreadsheet: --config FILE.xlsx, .csv or .tsv")
    files = {path: with_answers(path, answers) for path in paths}
    if len(files) > 1:
        files = _each_with_its_own(files, answers)
    for name, value in given.items():
        is_a_list = isinstance(value, list)
        setattr(
            options, name, [files.get(path, path) for path in value] if is_a_list else files.get(value, value)
        )


def _may_be_a_sheet(path: str) -> bool:
    return PurePath(path).suffix.lower() in (*TEXT_SUFFIXES, ".xlsm")


def _each_with_its_own(files: dict[str, FileContents], answers: Answers) -> dict[str, FileContents]:
    """An answer goes to each file that has its header, sheet or text. A letter or a number fits just one."""
    kept = {path: answers.kept_for(file.data) for path, file in files.items()}
    taken = functools.reduce(operator.or_, kept.values())
    own = {path: answers.within(PurePath(path).name) for path in files}
    if left := answers.without(functools.reduce(operator.or_, (pair[0] for pair in own.values()), taken)):
        raise InputError(
            printable(
                f"{left.flags()}: none of the files has that text. To give a letter or a number, put the "
                f"file's name before it, as in {PurePath(next(iter(files))).name}:7=ignore"
            )
        )
    return {path: file._replace(answers=kept[path] | own[path][1]) for path, file in files.items()}


def add_force_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace a file that is already there")


def add_heat_map_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--heat-map", metavar="FILE", help="also draw the win rates, as .png, .svg or .pdf")
    add_force_argument(parser)


def add_network_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--network",
        metavar="MODULE:CLASS",
        help="the class of checkpoints that hold a network of your own, or several with commas",
    )


def add_worker_arguments(parser: argparse.ArgumentParser) -> None:
    """For `Workers(options.workers, options.ray)`."""
    parser.add_argument("--workers", metavar="N", help="jobs at a time (default: one for each core)")
    parser.add_argument(
        "--ray", metavar="ADDRESS", help="run the jobs on the Ray cluster at HOST:PORT, or at 'auto'"
    )


def add_budget_arguments(
    parser: argparse.ArgumentParser, quick: str = "shorter training and fewer games"
) -> None:
    parser.add_argument("--quick", action="store_true", help=quick)
    parser.add_argument("--effort", default=1, metavar="X", help="multiply every budget, by 0.01 to 10")


def keywords(options: argparse.Namespace, names: str) -> dict[str, Any]:
    """The options with these names, for a function that takes them under the same."""
    return {name: getattr(options, name) for name in names.split()}


@contextlib.contextmanager
def resumable() -> Iterator[None]:
    """For work that saves itself as it goes: Ctrl-C says so."""
    try:
        yield
    except KeyboardInterrupt:
        raise KeyboardInterrupt("The work so far is saved; the same command goes on from there.") from None


def win_rate_text(result: dict[str, Any]) -> str:
    low, high = result["interval"]
    return f"{result['win_rate']:.1%} of {result['games']:,} games (95% interval: {low:.1%} to {high:.1%})"
