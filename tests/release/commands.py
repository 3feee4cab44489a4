"""The documented flags, as lines that must still parse, and the documented keys of each `--json`."""

import argparse
import contextlib
import re
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from matclash_app.cli import main
from release.pins import CHANGED_CONFIGS, documented_code, key_paths, matclash, write_key_paths, write_lines
from release.stored_0_1 import AUDIT, STEPS, STORED
from release.stored_0_2 import BALANCE, POSITION

# Each runs in a copy of the stored files.
DOCUMENTS = {
    "games": "games",
    **{f"games-{game}": f"games {game}" for game in CHANGED_CONFIGS if not game.endswith("_dual")},
    "eval": "eval folkstyle ppo heuristic --games 20",
    "arena": "arena folkstyle random heuristic user_bots:raises --games 20 --workers 1",
    "play": "play folkstyle --watch random --bot heuristic --seed 1 --pace 0",
    "exploit": f"exploit folkstyle heuristic --steps {STEPS} --games 20 --out exploiter",
    "train": f"train folkstyle --steps {STEPS} --recipe tiny.yaml --out new",
    "sweep": f"train folkstyle --steps {STEPS} --recipe tiny.yaml --vary entropy=0,0.1 --workers 1 --out new",
    "audit": AUDIT,
    "balance": BALANCE,
    "advise": "advise position.yaml",
    "matchups": "matchups scraplords default junkyard_gangs --bot random --games 2 --workers 1",
}
_MAPS = (
    r"(eval|random|heuristic)\.endings|audit(\.against)?\.(config|policies|cards)"
    r"|coverage\.(cards|actions|answers|answers\.\*)|balance\.(before|after)|\.alone|advise\.policy|counts\[\]"
)


def parser_of(command=""):
    with mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help:
        with contextlib.suppress(SystemExit):
            main([*command.split(), "--help"])
    return print_help.call_args.args[0]


def write_flags(path):
    [choices] = [action.choices for action in parser_of()._actions if action.choices]
    documented = set(re.findall(r"--[a-z-]+", documented_code()))
    lines = [line for command in choices for line in _command_lines(command)]
    write_lines(path, [line for line in lines if set(re.findall(r"--[a-z-]+", line)) <= documented])


def _command_lines(command):
    """The shortest line, and then that line with each further argument."""
    parser = parser_of(command)
    actions = [action for action in parser._actions if action.dest != "help"]
    shortest = " ".join([command, *(_spellings(action)[0] for action in actions if action.required)])
    groups = [group._group_actions for group in parser._mutually_exclusive_groups if group.required]
    lines = [" ".join([shortest, *(_spellings(group[0])[0] for group in groups)])]
    for action in actions:
        if not action.required:
            start = shortest if any(action in group for group in groups) else lines[0]
            lines += [f"{start} {spelling}" for spelling in _spellings(action)]
    return list(dict.fromkeys(lines))


def _spellings(action):
    count = {0: 0, "+": 2, "*": 2}.get(action.nargs, 1)
    values = action.choices or [action.metavar or action.dest.upper()]
    flags = action.option_strings or [""]
    return [" ".join([flag, *[value] * count]).strip() for flag in flags for value in values]


def keys_of(name):
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        shutil.copytree(STORED, scratch, dirs_exist_ok=True)
        Path("position.yaml").write_text(POSITION)
        return key_paths(matclash(DOCUMENTS[name]), name, _MAPS)


def write_keys(folder):
    documented = {"*", *re.findall(r"\w+", documented_code())}
    for name in DOCUMENTS:
        found = keys_of(name)
        keys = {line: re.findall(r"\.([\w*]+)", line) for line in found}
        write_key_paths(folder / f"{name}.txt", {line for line in found if documented.issuperset(keys[line])})
