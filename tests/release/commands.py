"""Each command's flags, as lines that must still parse, and the keys of each `--json` document."""

import argparse
import contextlib
import shutil
import tempfile
from unittest import mock

from matclash_app.cli import main
from release.pins import CHANGED_CONFIGS, key_paths, matclash, write_key_paths, write_lines
from release.stored_files import AUDIT, STEPS

# Each runs in a copy of the stored files.
DOCUMENTS = {
    "games": "games",
    **{f"games-{game}": f"games {game}" for game in CHANGED_CONFIGS},
    "eval": "eval folkstyle ppo heuristic --games 20",
    "arena": "arena folkstyle random heuristic user_bots:raises --games 20 --workers 1",
    "play": "play folkstyle --watch random --bot heuristic --seed 1 --pace 0",
    "exploit": f"exploit folkstyle heuristic --steps {STEPS} --games 20 --out exploiter",
    "train": f"train folkstyle --steps {STEPS} --recipe tiny.yaml --out new",
    "sweep": f"train folkstyle --steps {STEPS} --recipe tiny.yaml --vary entropy=0,0.1 --workers 1 --out new",
    "audit": AUDIT,
}
_MAPS = (
    r"(eval|random|heuristic)\.endings|audit(\.against)?\.(config|policies|cards)"
    r"|coverage\.(cards|actions|answers|answers\.\*)"
)


def parser_of(command=""):
    with mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help:
        with contextlib.suppress(SystemExit):
            main([*command.split(), "--help"])
    return print_help.call_args.args[0]


def write_flags(path):
    [choices] = [action.choices for action in parser_of()._actions if action.choices]
    write_lines(path, [line for command in choices for line in _command_lines(command)])


def _command_lines(command):
    """The shortest line, and then that line with each further argument."""
    actions = [action for action in parser_of(command)._actions if action.dest != "help"]
    shortest = " ".join([command, *(_spellings(action)[0] for action in actions if action.required)])
    more = [spelling for action in actions if not action.required for spelling in _spellings(action)]
    return [shortest, *(f"{shortest} {spelling}" for spelling in more)]


def _spellings(action):
    count = {0: 0, "+": 2, "*": 2}.get(action.nargs, 1)
    values = action.choices or [action.metavar or action.dest.upper()]
    flags = action.option_strings or [""]
    return [" ".join([flag, *[value] * count]).strip() for flag in flags for value in values]


def keys_of(name, stored):
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        shutil.copytree(stored, scratch, dirs_exist_ok=True)
        return key_paths(matclash(DOCUMENTS[name]), name, _MAPS)


def write_keys(folder, stored):
    for name in DOCUMENTS:
        write_key_paths(folder / f"{name}.txt", keys_of(name, stored))
