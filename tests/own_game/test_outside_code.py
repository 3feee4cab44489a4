"""Games that live in an installed package or a script, each met by a new process."""

import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from support import ROOT

EXAMPLE = ROOT / "examples" / "own_game"
TOY = (ROOT / "tests" / "toy_game.py").read_text("utf-8")


def install(site, entry_points):
    """What pip would leave of a package's metadata."""
    info = site / "their_games-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: their-games\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in entry_points.items()]
    (info / "entry_points.txt").write_text("\n".join(["[matclash.games]", *lines]))


def python(site, *arguments, status=0, **variables):
    path = os.pathsep.join([str(site), *filter(None, [os.environ.get("PYTHONPATH")])])
    environment = os.environ | {"PYTHONPATH": path, "PYTHONDONTWRITEBYTECODE": "1", **variables}
    done = subprocess.run(
        [sys.executable, *arguments], cwd=site, env=environment, capture_output=True, text=True
    )
    assert done.returncode == status, done.stderr
    return done


def test_installed_games_are_found_and_a_broken_one_harms_no_other(tmp_path):
    shutil.copytree(EXAMPLE / "sparring", tmp_path / "sparring")
    (tmp_path / "faulty.py").write_text("1 / 0")
    (tmp_path / "eager.py").write_text(TOY + "\nimport matclash_env\nmatclash_env.register(Counting)")
    example = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]
    broken = {
        "faulty-v0": ("faulty:Game", "ZeroDivisionError"),
        "absent-v0": ("absent:Game", "No module named 'absent'"),
        "number-v0": ("math:pi", "expected a subclass"),
        "misnamed-v0": ("sparring:Sparring", "it leads to sparring-v0"),
        "unversioned": ("sparring:Sparring", "with the version"),
        "folkstyle-v0": ("sparring:Sparring", "is taken by matclash_env"),
    }
    targets = {name: target for name, (target, _) in broken.items()}
    install(tmp_path, example["matclash.games"] | targets | {"counting-v0": "eager:Counting"})

    # The package is imported first, so matclash meets its entry point while it is half imported.
    script = """
import sparring, pettingzoo, matclash_app.cli
assert pettingzoo.make("aec", "matclash/sparring-v0", config="short").config["rules"] == {"hand_size": 3}
assert matclash_app.cli.main(["games", "faulty"]) == 2
matclash_app.cli.main(["games", "--json"])
"""
    done = python(tmp_path, "-c", script)
    listed = {game["name"]: game["configs"] for game in json.loads(done.stdout)["games"]}
    assert list(listed)[-3:] == ["scraplords", "counting", "sparring"]
    assert listed["sparring"] == ["default", "short"]
    for name, (target, cause) in broken.items():
        start = f"note: the entry point '{name} = {target}' of the package their-games"
        assert any(line.startswith(start) and cause in line for line in done.stderr.splitlines()), name


@pytest.mark.slow
def test_the_cache_notices_an_edit_anywhere_in_the_package(tmp_path):
    package = tmp_path / "theirs"
    (package / "deep").mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "game.py").write_text(
        "from theirs.deep.seats import FIRST\n" + TOY.replace("s.to_move = 0", "s.to_move = FIRST")
    )
    script = """
import matclash_env, theirs.game
env = matclash_env.make(matclash_env.register(theirs.game.Counting).name)
env.reset()
print(env.agent_selection, "loaded" if env._kernels.dispatchers['start_one'].stats.cache_hits else "compiled")
"""
    seen = []
    for first in (0, 0, 1):
        (package / "deep" / "seats.py").write_text(f"FIRST = {first}")
        seen.append(python(tmp_path, "-c", script, NUMBA_CACHE_DIR=str(tmp_path / "cache")).stdout.strip())
    assert seen == ["player_0 compiled", "player_0 loaded", "player_1 compiled"]


@pytest.mark.parametrize("has_a_file", [True, False], ids=["script", "notebook"])
@pytest.mark.slow
def test_a_game_that_cannot_be_imported_travels_to_workers(has_a_file, tmp_path):
    script = f"""{TOY}
import matclash_env
from matclash_agents.parallel.jobs import Workers
from matclash_env.protocol import Section

class Config(Section):
    goal: int = 3

Counting.config_type = Config
matclash_env.register(Counting)

def first_seat():
    env = matclash_env.make("counting", {{"goal": 4}})
    env.reset()
    return env.agent_selection, env.config

with Workers(2) as workers:
    print(*workers.map(first_seat, [()]))
"""
    (tmp_path / "script.py").write_text(script)
    arguments = ["script.py"] if has_a_file else ["-c", script]
    done = python(tmp_path, *arguments, NUMBA_CACHE_DIR=str(tmp_path / "cache"))
    assert done.stdout.strip() == "('player_0', {'goal': 4})"
