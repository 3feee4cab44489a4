"""The cache of compiled code, on a copy of the package."""

import importlib.metadata
import os
import shutil
import subprocess
import sys

import pytest

from matclash_env.jit import cache
from support import ROOT

pytestmark = pytest.mark.slow

SCRIPT = """
import sys, toy_game
from matclash_env.aec import GameEnv
env = GameEnv(toy_game.Counting())
env.reset(seed=0)
env.step(toy_game.ADD)
print(env.agent_selection, "loaded" if env._kernels.dispatchers['move'].stats.cache_hits else "compiled")
"""


@pytest.fixture
def install(tmp_path):
    site = tmp_path / "site"
    shutil.copytree(
        ROOT / "matclash_env", site / "matclash_env", ignore=shutil.ignore_patterns("__pycache__")
    )
    shutil.copy(ROOT / "tests" / "toy_game.py", site)
    return site


def run(site, home, script=SCRIPT):
    environment = os.environ | {"PYTHONPATH": str(site), "HOME": str(home), "XDG_CACHE_HOME": str(home)}
    environment["NUMBA_CACHE_DIR"] = ""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=site, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def forbid_writing(site):
    # Permissions do not stop root; a file where the cache's folder would go stops everyone.
    (site / "matclash_env" / "kernels" / "__pycache__").touch()


def test_an_edit_to_a_shared_helper_is_noticed(install, tmp_path):
    assert run(install, tmp_path) == "player_1 compiled"
    assert run(install, tmp_path) == "player_1 loaded"
    helper = install / "matclash_env" / "core" / "state.py"
    helper.write_text(helper.read_text().replace("return 1 - seat", "return seat"))
    assert run(install, tmp_path) == "player_0 compiled"


def test_an_edit_to_the_compiler_is_noticed(install, tmp_path):
    script = "from matclash_env.jit import cache\n"
    script += "print(cache.KernelCache(cache._digest, '', '')._cache_file._index_name)"
    before = run(install, tmp_path, script)
    lanes = install / "matclash_env" / "jit" / "lanes.py"
    lanes.write_text(lanes.read_text().replace("ir.IRBuilder.add", "ir.IRBuilder.sub"))
    assert run(install, tmp_path, script) != before


def test_another_version_has_another_key(monkeypatch):
    ours = cache._own_compiler()
    monkeypatch.setattr(importlib.metadata, "version", lambda name: "99.0")
    assert cache._own_compiler() != ours


def test_with_numba_switched_off_the_error_names_the_switch():
    script = "import matclash_env; matclash_env.make('grapple').reset()"
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert "InputError: NUMBA_DISABLE_JIT is set" in done.stderr.splitlines()[-1]


def test_an_edit_after_the_import_is_not_taken_for_the_code_that_runs(install, tmp_path):
    edit = "import pathlib; toy = pathlib.Path('toy_game.py')\n"
    edit += "toy.write_text(toy.read_text().replace('other(s.to_move)', 's.to_move'))\nenv = "
    assert run(install, tmp_path, SCRIPT.replace("env = ", edit)) == "player_1 compiled"
    assert run(install, tmp_path) == "player_0 compiled"


def test_a_damaged_cache_is_compiled_again(install, tmp_path):
    run(install, tmp_path)
    for kind, damage in (("nbi", lambda data: b""), ("nbc", lambda data: data[: len(data) // 2])):
        [path] = install.rglob(f"*move*.{kind}")
        path.write_bytes(damage(path.read_bytes()))
        assert run(install, tmp_path) == "player_1 compiled"
    assert run(install, tmp_path) == "player_1 loaded"


def test_a_read_only_install_caches_in_the_users_folder(install, tmp_path):
    forbid_writing(install)
    assert run(install, tmp_path) == "player_1 compiled"
    assert run(install, tmp_path) == "player_1 loaded"


def test_it_runs_with_no_writable_folder_at_all(install, tmp_path):
    forbid_writing(install)
    (tmp_path / "home").touch()
    assert run(install, tmp_path / "home") == "player_1 compiled"
