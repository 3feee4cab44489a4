"""Where the pins are, and what the writers of pins share."""

import contextlib
import io
import json
import re
from pathlib import Path
from unittest import mock

import yaml

from matclash_app.cli import main

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/playthroughs"))
CHANGED_CONFIGS = yaml.safe_load(Path(__file__).with_name("changed_configs.yaml").read_text())
_JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}


def printed_by(line):
    with contextlib.redirect_stdout(io.StringIO()) as printed, mock.patch("sys.stdin", io.StringIO()):
        assert main(line.split()) == 0, line
    return printed.getvalue()


def matclash(line):
    return json.loads(printed_by(f"{line} --json"))


def key_paths(value, path, maps="$^"):
    """Each key of a JSON value, with its type unless it is null. Under a path that ends as the pattern
    `maps` does, the keys are data, and all count as `*`."""
    found = {path} if value is None else {path, f"{path}: {_JSON_TYPES[type(value)]}"}
    if isinstance(value, dict):
        for key, item in value.items():
            found |= key_paths(item, f"{path}.{'*' if re.search(f'(?:{maps})$', path) else key}", maps)
    elif isinstance(value, list):
        for item in value:
            found |= key_paths(item, f"{path}[]", maps)
    return found


def write_key_paths(path, found):
    typed = {line.rpartition(": ")[0] for line in found}
    write_lines(path, sorted(found - typed))


def write_lines(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines))


def read_lines(path, fewest):
    lines = path.read_text().splitlines()
    assert len(lines) >= fewest
    return lines
