"""`matclash balance` as a user runs it, on the guide's example game, which has no bot of its own."""

import errno
import importlib
import json
import re
import shutil
from pathlib import Path

import pytest

import matclash_agents
import matclash_env
from matclash_app.cli import main
from matclash_audit import balance
from matclash_audit.balancer import folder, page, proof
from matclash_env import InputError
from matclash_env.registry import load_game
from support import ROOT

SMALL = {"quick": True, "effort": 0.01, "workers": 1}
TYPED = "# Mine.\nrules:\n  hand_size: 2  # short\n"
HAYMAKER = {"like": "stalling", "count": 3, "ability": "on play: score 9"}
# A game of Sparring lasts until both hands are empty.
LONGER = {"config": "mine.yaml", "goals": ["length=7..9"], **SMALL}


@pytest.fixture(autouse=True)
def _sparring(monkeypatch, tmp_path, forget_registered_games):
    monkeypatch.syspath_prepend(ROOT / "examples" / "own_game")
    monkeypatch.chdir(tmp_path)
    matclash_env.register(importlib.import_module("sparring").Sparring)
    Path("mine.yaml").write_text(TYPED)


@pytest.fixture
def no_plot(monkeypatch):
    monkeypatch.setattr(page, "_worths_plot", lambda *_: "")


@pytest.fixture
def run(capsys):
    def run(line, status=0):
        assert main(f"balance {line} --quick --effort 0.01 --workers 1".split()) == status
        return capsys.readouterr()

    return run


def test_it_mends_a_config_and_a_stopped_run_goes_on_to_the_same_result(run, monkeypatch):
    result = json.loads(run("sparring --config mine.yaml --goal length=7..9 --out a --json").out)
    assert result == json.loads(Path("a/balance.json").read_text())
    [change] = result["changes"]
    assert (result["met"], change["key"], change["from"], change["to"]) == (True, "rules.hand_size", 2, 4)
    assert [result[side]["length"]["value"] for side in ("before", "after")] == [4, 8]
    assert change["alone"]["length"]["value"] == 4
    assert Path(result["config"]).read_text() == TYPED.replace("2", "4")
    assert Path("mine.yaml").read_text() == TYPED
    matclash_agents.load(result["checkpoint"], "sparring", result["config"])
    html = Path(result["report"]).read_text("utf-8")
    assert result["summary"] in html
    assert str(Path.cwd()) not in html
    assert all(address.startswith("data:") for address in re.findall(r'(?:src|href)="([^"]*)"', html))

    def stop(done, doing):
        if doing.startswith("proving"):
            raise KeyboardInterrupt

    monkeypatch.setattr(page, "_worths_plot", lambda *_: "")
    with pytest.raises(KeyboardInterrupt):
        balance("sparring", "a", on_progress=stop, **LONGER)
    assert result == json.loads(Path("a/balance.json").read_text())
    audits, shown, audit_config = [], [], proof.audit_config
    monkeypatch.setattr(proof, "audit_config", lambda *given: audits.append(given) or audit_config(*given))
    again = balance("sparring", "a", on_progress=lambda done, doing: shown.append(done), **LONGER)
    assert again == result
    assert [plan.game.config.rules.hand_size for plan, *_ in audits] == [4] * result["budget"]["proofs"]
    assert shown == sorted(shown)
    assert not Path("a/.balance-progress").exists()


def test_a_kept_key_stays_even_if_the_goal_needs_it(run, no_plot):
    told = run("sparring --config mine.yaml --goal length=7..9 --keep rules --out a", 1).out
    assert "nothing is changed" in told
    assert "No trial did much better than this on the goal 'Steps a game: 7 to 9'" in told
    assert Path("a/balanced.yaml").read_text() == TYPED

    assert "would be replaced" in run("sparring --config a/balanced.yaml --out a", 2).err
    Path("a/balanced.yaml").write_text("# Edited since.")
    assert "move it" in run("sparring --out a", 2).err
    assert Path("a/balanced.yaml").read_text() == "# Edited since."


def test_an_earlier_result_stays_until_the_new_one_is_in_place(tmp_path, monkeypatch):
    game = load_game("sparring")
    monkeypatch.setattr(folder, "write_checkpoint", lambda path, *_: path.write_bytes(b"bot"))

    def write(*configs):
        out = folder.BalanceFolder("a", ".yaml", None)
        first, *others = (
            {"config": str(path), "config_sha256": folder.digest(data)}
            for path, data in zip(out.configs, configs, strict=False)
        )
        with out.claimed(game):
            out.finish(first | {"alternatives": others}, configs, "page", game, None)

    def files():
        return {path.name: path.read_bytes() for path in Path("a").glob("balance*")}

    write(b"one", b"other")
    earlier, move = files(), shutil.move

    def full_disk(source, target):
        if Path(target).name == "balance.html" and Path(source).parent.name == "new":
            raise OSError(errno.ENOSPC, "No space left on device")
        move(source, target)

    monkeypatch.setattr(shutil, "move", full_disk)
    with pytest.raises(InputError):
        write(b"two")
    monkeypatch.setattr(shutil, "move", move)
    assert files() == earlier
    write(b"two")
    assert (files()["balanced.yaml"], "balanced-2.yaml" in files()) == (b"two", False)


def test_a_file_that_cannot_be_written_back_is_refused_before_the_search(run, monkeypatch):
    def refuse(*_):
        raise InputError("it is odd")

    monkeypatch.setattr("matclash_env.editing.files.edited_file", refuse)
    assert "could not be written back" in run("sparring --config mine.yaml --out a", 2).err
    assert not Path("a").exists()


@pytest.mark.slow
def test_a_sheet_that_needs_answers_is_mended_in_its_own_columns(capsys, no_plot):
    matclash_env.export_config("folkstyle", "all.csv", {"cards": {"haymaker": HAYMAKER}})
    typed = Path("all.csv").read_text("utf-8-sig").replace("count", "Duplication", 1)
    Path("mine.csv").write_text(typed, "utf-8")
    line = (
        "balance folkstyle --config mine.csv --column Duplication=count --out a --quick --effort 0.15 --json"
    )
    assert main([*line.split(), "--workers", "1"]) == 0
    changes = json.loads(capsys.readouterr().out)["changes"]
    assert {change["key"].split(".")[1] for change in changes} == {"haymaker"}
    lines = zip(typed.splitlines(), Path("a/balanced.csv").read_text("utf-8").splitlines(), strict=True)
    assert [now.partition(",")[0] for was, now in lines if was != now] == ["haymaker"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--goal lenght=1..2", "the nearest is 'length'"),
        ("--keep deck.jabs", "the nearest is 'jab'"),
        ("--config none.yaml", "no such file"),
        ("--seed x", "seed"),
    ],
)
def test_a_mistake_is_refused_before_any_work(run, flags, message):
    assert message in run(f"sparring --out a {flags}", 2).err
    assert not Path("a").exists()


@pytest.mark.slow
def test_two_workers_give_the_result_of_one(no_plot):
    assert balance("sparring", "a", **LONGER) == balance("sparring", "a", **LONGER | {"workers": 2})


@pytest.mark.slow
def test_a_sheet_with_a_broken_card_gives_a_sheet_without(no_plot):
    matclash_env.export_config("folkstyle", "mine.xlsx", {"cards": {"<b>": HAYMAKER}})
    options = SMALL | {"effort": 0.15, "goals": "worth.<b>=..12%", "keep": ["rules", "deck"]}
    result = balance("folkstyle", "a", config="mine.xlsx", **options)
    assert (result["met"], result["changes"][0]["key"]) == (True, "cards.<b>.ability")
    assert result["before"]["worth.<b>"]["interval"][0] > 0.12 > result["after"]["worth.<b>"]["interval"][1]
    mended = matclash_env.make("folkstyle", "a/balanced.xlsx").game
    assert mended.config.cards[-1].ability == result["changes"][0]["to"]
    assert "&lt;b&gt;: ability from" in Path(result["report"]).read_text("utf-8")


@pytest.mark.slow
def test_a_goal_for_a_strong_cards_worth_is_not_met_by_more_copies(capsys, no_plot):
    Path("mine.yaml").write_text("cards: {haymaker: {like: takedown, count: 3, points: 14}}")
    line = "balance folkstyle --config mine.yaml --goal worth.haymaker=..5% --out a --quick --effort 0.15"
    assert main([*line.split(), "--workers", "1", "--json"]) == 0
    [change] = json.loads(capsys.readouterr().out)["changes"]
    assert change["key"] == "cards.haymaker.points"
    assert 3 < change["to"] < 14
