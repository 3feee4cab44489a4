"""The command as a user runs it."""

import json
import subprocess
import sys

import pytest

import matclash_agents
import matclash_env
from matclash_app.cli import main
from support import ROOT

BOUT = """
game: folkstyle
setup: {first: 0, hands: [[takedown, momentum, near_fall_4], [defense]]}
moves: [takedown, momentum, near_fall_4, end_turn, pass, pass]
expect: {score: [%d, 0], result: {winner: 0, how: decision}}
"""
SPECIALIST = ROOT / "checkpoints" / "folkstyle-v0.safetensors"
TINY = {"games": 32, "rollout": 16, "minibatch": 128, "trunk": [16], "evaluation_games": 20, "threads": 1}


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tiny.json").write_text(json.dumps(TINY))

    def run(line, status=0):
        try:
            assert main(line.split(" ")) == status
        except SystemExit as exit:
            assert exit.code == status  # noqa: PT017
        return capsys.readouterr()

    return run


def test_games_lists_every_game(run):
    assert [line.split()[0] for line in run("games").out.splitlines()] == list(matclash_env.GAMES)


def test_a_printed_config_reads_back(run, game, tmp_path):
    (tmp_path / "mine.yaml").write_text(run(f"games {game}").out)
    printed = json.loads(run(f"games {game} --config mine.yaml --json").out)
    assert printed == {"format": 1, **matclash_env.make(game).config}


def test_replay_narrates_and_checks(run, tmp_path):
    (tmp_path / "right.yaml").write_text(BOUT % 7)
    (tmp_path / "wrong.yaml").write_text(BOUT % 6)
    assert "Player 0 wins by decision" in run("replay right.yaml").out
    printed = run("replay wrong.yaml --json", status=1)
    assert json.loads(printed.out)["score"] == [7, 0]
    assert "expected 6, but found 7" in printed.err


def test_eval_prints_what_python_returns_and_saves_a_game(run):
    printed = run("eval folkstyle ppo random --games 1e2 --seed 3 --json --save-replay games/one.yaml")
    assert json.loads(printed.out) == matclash_agents.evaluate(
        "folkstyle", "ppo", "random", games=100, seed=3
    )
    assert json.loads(run("replay games/one.yaml --json").out)["result"] is not None


def test_json_stands_alone_on_standard_output(run):
    printed = run(f"eval folkstyle user_bots:chatty {SPECIALIST} --games 10 --config wave1 --json")
    assert json.loads(printed.out)["games"] == 10
    assert "loading for folkstyle with ['deck', 'rules'] and seed 0" in printed.err
    assert f"note: {SPECIALIST} was trained on another config" in printed.err


def test_train_then_resume_then_arena(run, tmp_path):
    trained = json.loads(run("train folkstyle --steps 500 --out a --recipe tiny.json --json").out)
    assert trained["steps"] == 512
    assert trained["steps_per_second"] > 0
    assert "Trained for 1,024 steps" in run("train folkstyle --steps 1e3 --out a --resume").out
    table = run("arena folkstyle a heuristic user_bots:raises --games 100 --heat-map map.png").out
    assert " 1  heuristic" in table
    assert "bot user_bots:raises raised ZeroDivisionError" in table
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")


def test_exploit_says_that_it_is_a_lower_bound(run, tmp_path):
    printed = run("exploit folkstyle user_bots:first_legal --steps 1000 --games 100 --recipe tiny.json").out
    assert "lower bound" in printed
    [saved] = tmp_path.glob("runs/exploit-folkstyle-*/exploit.json")
    assert json.loads(saved.read_text())["steps"] == 1024


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("eval folkstile ppo random", "nearest is 'folkstyle'"),
        ("eval folkstyle ppo", "required: BOT"),
        ("eval folkstyle ppo random --games 0", "--games: expected a whole number"),
        ("eval folkstyle ppo random --seed x", "seed: expected a number"),
        ("eval folkstyle ppo random --config missing.yaml", "missing.yaml: no such file"),
        ("eval folkstyle ppo random --save-replay tiny.json", "tiny.json: already exists"),
        ("eval folkstyle ppo \x1b[2Jbot", r"\x1b[2Jbot"),
        ("replay missing.yaml", "missing.yaml: cannot be read"),
        ("train folkstyle --out a --steps 1.5", "steps: expected a whole number"),
        ("arena folkstyle ppo", "2 to 64 bots"),
        ("arena folkstyle ppo random --heat-map map.doc", "ends in .png"),
        ("exploit folkstyle nobody", "bot 'nobody' is no file"),
    ],
)
def test_a_mistake_exits_with_2_and_a_short_message(run, line, message):
    printed = run(line, status=2)
    assert message in printed.err
    assert len(printed.err.splitlines()) <= 2
    assert printed.out == ""


def test_playing_loads_no_torch():
    script = (
        "import sys; from matclash_app.cli import main; main('eval folkstyle search ppo --games 2'.split());"
    )
    subprocess.run([sys.executable, "-c", script + "sys.exit('torch' in sys.modules)"], check=True)
