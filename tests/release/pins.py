"""Where the pins are, and what the writers of pins share."""

import contextlib
import io
import json
import re
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import yaml

from matclash_app.cli import main

PINS = Path(__file__).parent
INTERFACE = PINS / "interface"
CHANGED_CONFIGS = yaml.safe_load((PINS / "changed_configs.yaml").read_text())
_JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", int: "number", float: "number"}


def printed_by(line):
    with contextlib.redirect_stdout(io.StringIO()) as printed, mock.patch("sys.stdin", io.StringIO()):
        assert main(line.split()) == 0, line
    return printed.getvalue()


def matclash(line):
    return json.loads(printed_by(f"{line} --json"))


def documented_code():
    """What the manual sets in code font, and the examples."""
    root = PINS.parents[1]
    pages = "".join(page.read_text("utf-8") for page in (root / "README.md", *root.glob("docs/**/*.md")))
    examples = [script.read_text("utf-8") for script in root.glob("examples/**/*.py")]
    return "\n".join([*re.findall(r"```.*?```|`.*?`", pages, re.DOTALL), *examples])


@contextlib.contextmanager
def storing(folder):
    """What the block writes in the working folder goes to `folder`, with no word of this machine."""
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        yield
        for path in list(Path().rglob("*")):
            if path.suffix in (".json", ".html"):
                path.write_text(path.read_text().replace(str(Path.cwd()), "/stored"))
            elif "tfevents" in path.name:
                path.rename(path.with_name("events.out.tfevents.0"))
        shutil.copytree(scratch, folder, dirs_exist_ok=True)


def enter_copy(stored, tmp_path, monkeypatch):
    """Gives what the release said of its stored files, and moves the test into a copy of them."""
    shutil.copytree(stored, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return json.loads(Path("expected.json").read_text())


def without_new_keys(today, pinned):
    if isinstance(today, dict) and isinstance(pinned, dict) and pinned:
        return {key: without_new_keys(value, pinned[key]) for key, value in today.items() if key in pinned}
    if isinstance(today, list) and isinstance(pinned, list) and len(today) == len(pinned):
        return list(map(without_new_keys, today, pinned))
    return today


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
