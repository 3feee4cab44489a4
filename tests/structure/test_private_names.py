"""No package, example or benchmark uses a private name of another of our packages.

Types are not inferred: `thing._name` is refused wherever a package that the file may import has a private
member of that name. If both have one, rename either.
"""

import ast
from typing import NamedTuple

import pytest

from support import ROOT

# Each may import those before it.
FOLDERS = {
    "matclash_env": "matclash_env",
    **{f"matclash_{part}": f"{part}/matclash_{part}" for part in ("agents", "training", "audit", "app")},
    "examples": "examples",
    "benchmarks": "benchmarks",
    "docs": "docs",
}


class Class(NamedTuple):
    package: str
    name: str
    bases: set
    members: set


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name != "_"


def is_own(attribute):
    return ast.unparse(attribute.value) in ("self", "cls", "super()")


def bound_in(body):
    for statement in body:
        targets = getattr(statement, "targets", [getattr(statement, "target", None)])
        yield from (
            node.id for target in filter(None, targets) for node in ast.walk(target) if hasattr(node, "id")
        )
        yield getattr(statement, "name", "")


def class_of(package, node):
    used = {each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute) and is_own(each)}
    bases = {ast.unparse(base).partition("[")[0].rpartition(".")[2] for base in node.bases}
    return Class(package, node.name, bases, set(filter(is_private, used | set(bound_in(node.body)))))


def ancestors(one, classes):
    parents = [each for each in classes if each.name in one.bases and each.name != one.name]
    return parents + [further for parent in parents for further in ancestors(parent, classes)]


def private_uses(sources):
    """`sources` holds each package's texts by path, the lowest package first."""
    below, classes, taken, found = [], [], set(), []
    for package, texts in sources.items():
        trees = {path: ast.parse(text) for path, text in texts.items()}
        nodes = [(path, node) for path, tree in trees.items() for node in ast.walk(tree)]
        own = {node: class_of(package, node) for _, node in nodes if isinstance(node, ast.ClassDef)}
        for path, node in nodes:
            names = set()
            if isinstance(node, ast.Attribute) and not is_own(node):
                names = {node.attr} & taken
            elif isinstance(node, ast.Import | ast.ImportFrom):
                paths = [
                    f"{getattr(node, 'module', '')}.{each.name}".strip(".").split(".") for each in node.names
                ]
                names = {part for parts in paths if parts[0] in below for part in parts if is_private(part)}
            elif isinstance(node, ast.ClassDef):
                foreign = [a for a in ancestors(own[node], [*classes, *own.values()]) if a.package != package]
                names = {name for ancestor in foreign for name in ancestor.members & own[node].members}
            found += [f"{path}:{node.lineno}: {name}" for name in sorted(names)]
        if package.startswith("matclash_"):
            below.append(package)
            classes += own.values()
            taken |= {name for one in own.values() for name in one.members}
            taken |= {name for tree in trees.values() for name in bound_in(tree.body) if is_private(name)}
    return found


def test_no_private_name_crosses_packages():
    sources = {
        package: {path.relative_to(ROOT): path.read_text("utf-8") for path in (ROOT / folder).rglob("*.py")}
        for package, folder in FOLDERS.items()
    }
    assert all(sources.values())
    assert not (found := private_uses(sources)), "\n".join(found)


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("from matclash_env.batch import _LIMIT, Batch", ["_LIMIT"]),
        ("import matclash_env._inner", ["_inner"]),
        ("batch._states = batch._hold(module._LIMIT)", ["_states", "_hold", "_LIMIT"]),
        ("class Mine(Batch):\n def step(self): return self._states", ["_states"]),
        ("class Mine(Batch): pass\nclass Deeper(Mine):\n def _hold(self): pass", ["_hold"]),
        (
            "class Mine:\n def step(self, other): return self._states, other._mine, os._exit, other.__dict__",
            [],
        ),
    ],
)
def test_the_check_sees_each_way_to_use_one(code, names):
    env = "_LIMIT = 1\nclass Batch:\n def _hold(self): self._states = []"
    found = private_uses({"matclash_env": {"env": env}, "examples": {"example": code}})
    assert sorted(line.split()[-1] for line in found) == sorted(names)
