"""A wheel, and an install from git, each in an environment of its own outside the checkout.

To be quick, the wheel borrows this environment's libraries. The install from git fetches its own.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
import venv
from pathlib import Path

import pytest

from support import ROOT

PACKAGES = {"matclash_env": "matclash_env", "configs": "matclash_env/shipped/configs"}
PACKAGES |= {"checkpoints": "matclash_env/shipped/checkpoints"}
PACKAGES |= {f"{part}/matclash_{part}": f"matclash_{part}" for part in ("agents", "training", "audit", "app")}
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "NUMBA_"))}


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=CLEAN, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Install:
    def __init__(self, folder):
        venv.create(folder / "venv", with_pip=True)
        paths = sysconfig.get_paths("venv", {"base": folder / "venv", "platbase": folder / "venv"})
        self.folder, self.scripts, self.site = folder, Path(paths["scripts"]), Path(paths["purelib"])

    def pip_install(self, *target):
        constraints = ROOT / "constraints.txt"
        self.python("-m", "pip", "install", "--no-compile", "--constraint", constraints, *target)

    def python(self, *arguments):
        return run(self.scripts / "python", *arguments, cwd=self.folder)

    def matclash(self, line):
        return json.loads(run(self.scripts / "matclash", *line.split(), "--json", cwd=self.folder))


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the files as they are now, less those that git ignores."""
    folder = tmp_path_factory.mktemp("source")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split(
        "\0"
    ):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    settings = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for command in (("init",), ("add", "--all"), (*settings, "commit", "--message", "As it is now")):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", pytest.param("git", marks=pytest.mark.slow)])
def installed(request, source, tmp_path_factory):
    install = Install(tmp_path_factory.mktemp(request.param))
    if request.param == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", source, cwd=install.folder)
        [wheel] = install.folder.glob("matclash-*.whl")
        install.pip_install("--no-deps", wheel)
        (install.site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    else:
        install.pip_install(f"git+{source.as_uri()}")
    yield install
    shutil.rmtree(install.folder, ignore_errors=True)  # Over a gigabyte, which pytest would keep.


def test_every_file_of_the_packages_is_installed(installed, source):
    files = [(path, inside) for inside in PACKAGES for path in (source / inside).rglob("*") if path.is_file()]
    places = [installed.site / PACKAGES[inside] / path.relative_to(source / inside) for path, inside in files]
    assert len(places) > 100
    assert [place for place in places if not place.is_file()] == []
    assert Path(installed.python("-c", "import matclash_env as m; print(m.__file__)").strip()).samefile(
        installed.site / "matclash_env" / "__init__.py"
    )


def test_the_shipped_bots_load_and_play(installed):
    script = """
import matclash_agents, matclash_env
print([matclash_agents.load("search", game).name for game in matclash_env.GAMES].count("search"))
"""
    assert int(installed.python("-c", script)) == len(installed.matclash("games")["games"]) >= 7
    assert installed.matclash("eval folkstyle ppo heuristic --games 4000")["interval"][0] > 0.5
    assert installed.matclash("eval folkstyle search:8 random --games 40")["interval"][0] > 0.5


def test_training_learns_alone_and_on_workers(installed):
    assert installed.matclash("train folkstyle --steps 5e5 --out one")["steps"] >= 500_000
    assert installed.matclash("eval folkstyle one random")["interval"][0] > 0.55
    swept = installed.matclash("train folkstyle --steps 1 --out two --seeds 2 --workers 2")
    assert [(installed.folder / run["checkpoint"]).is_file() for run in swept["runs"]] == [True, True]


def test_a_quick_audit_writes_its_report(installed):
    findings = installed.matclash("audit folkstyle --quick --effort 0.1 --out audit")["findings"]
    assert findings
    assert [finding for finding in findings if finding["severity"] == "error"] == []
    [page] = (installed.folder / "audit").glob("*.html")
    assert "folkstyle" in page.read_text("utf-8")


def test_the_table_serves_its_page_and_all_that_the_page_loads(installed):
    command = [installed.scripts / "matclash", "serve", "--port", "0", "--no-browser"]
    environment = CLEAN | {"XDG_DATA_HOME": str(installed.folder)}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with subprocess.Popen(command, cwd=installed.folder, env=environment, **options) as server:
        try:
            address = next(
                m[0] for line in server.stdout if (m := re.search(r"http://127\.0\.0\.1:\d+", line))
            )
            page = get(f"{address}/", timeout=120).read().decode()
            parts = re.findall(r'(?:src|href)="/?([\w/.-]+\.(?:js|css|svg))"', page)
            assert {Path(part).suffix for part in parts} >= {".js", ".css"}
            assert all(get(f"{address}/{part}", timeout=120).read() for part in parts)
        finally:
            server.terminate()


@pytest.mark.slow
def test_the_example_game_installs_beside_it(installed, source):
    installed.pip_install(source / "examples" / "own_game")
    assert installed.matclash("eval sparring heuristic random --config short")["interval"][0] > 0.55
