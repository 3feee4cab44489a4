"""`matclash audit` as a user runs it."""

import json
import re
from pathlib import Path

import pytest

import matclash_agents
from matclash_app.cli import main
from matclash_env.replay import play_back, read_replay

SMALL = "audit folkstyle --quick --effort 0.05"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("beasts.yaml").write_text("deck: {mat_beast: 8}")

    def run(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr()

    return run


@pytest.mark.slow
def test_a_comparison_marks_what_changed_and_a_warning_can_fail_the_run(run):
    line = f"{SMALL} --workers 1 --out a --config beasts.yaml --against default --fail-on warning --json"
    printed = run(line, status=1)
    assert "--fail-on warning" in printed.err
    result = json.loads(printed.out)
    assert result == json.loads(Path("a/audit.json").read_text())
    assert result["against"]["changes"] == [
        {"setting": "deck.mat_beast", "label": "Mat Beast: copies", "this": 8, "other": 1}
    ]
    differs = {row["what"]: row["beyond_noise"] for row in result["against"]["comparison"]}
    assert differs["Games that end by fall"]
    assert differs["Steps a game"]
    assert not differs["Wins of player 0"]
    told = run(f"replay {result['findings'][0]['replay']}").out
    assert told.index("Mat Beast") < told.index("The moment to see") < told.index("wins by fall")
    page = Path("a/report.html").read_text("utf-8")
    assert (
        page.index(result["verdict"]["headline"])
        < page.index(f'<p class="summary">{result["findings"][0]["title"]}')
        < page.index("<img")
    )
    assert "Finding nothing proves nothing" in page
    assert all(address.startswith(("data:", "#")) for address in re.findall(r'(?:src|href)="([^"]*)"', page))
    matclash_agents.load(result["checkpoint"], "folkstyle", "beasts.yaml")


def test_goals_become_findings_and_a_config_does_not_differ_from_its_earlier_audit(audited, tmp_path):
    earlier = {"format": 1, "game": "folkstyle-v0", "config": {}, "findings": [], "against": None}
    (tmp_path / "audit.json").write_text(json.dumps(earlier))
    goals = ["ending.fall=..20%", "draws=..5%", "worth=..20"]
    result = audited("folkstyle", against=tmp_path / "audit.json", effort=0.05, goals=goals)
    assert [goal["met"] for goal in result["goals"]] == [False, True, False]
    falls = result["findings"][0]
    assert (falls["kind"], falls["severity"], falls["cards"][0]) == ("missed_goal", "warning", "mat_beast")
    assert play_back(read_replay(falls["replay"])).view["result"]["how"] == "fall"
    assert "Mat Beast is worth" in result["findings"][1]["title"]
    assert len(result["against"]["comparison"]) > 20
    assert not any(row["beyond_noise"] for row in result["against"]["comparison"])


@pytest.mark.slow
def test_workers_change_nothing_and_a_second_audit_replaces_only_the_first(run):
    line = f"{SMALL} --out a --config beasts.yaml --fail-on error"
    assert "warning  mat_beast decides the game alone" in run(f"{line} --workers 1").out
    first = {path: path.read_bytes() for path in (Path("a/audit.json"), Path("a/report.html"))}
    earlier = json.loads(first[Path("a/audit.json")])
    earlier["findings"].append({"replay": "99-stale.yaml"})
    Path("a/audit.json").write_text(json.dumps(earlier))
    stale, mine = Path("a/audit-replays/99-stale.yaml"), Path("a/audit-replays/mine.yaml")
    stale.touch()
    mine.touch()
    run(f"{line} --workers 2")
    assert {path: path.read_bytes() for path in first} == first
    assert (stale.exists(), mine.exists()) == (False, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("folkstile --out a", "folkstyle"),
        ("folkstyle --out a --against missing.yaml", "missing.yaml"),
        ("folkstyle --out a --effort 1000", "effort: expected a number from 0.01 to 10"),
        ("folkstyle --out a --goal ending.fal=..20%", "the nearest is 'fall'"),
        ("folkstyle --out a --workers 0", "workers"),
        ("folkstyle --out beasts.yaml", "beasts.yaml is a file, not a folder"),
        ("folkstyle --out .", "report.html is not from an earlier audit"),
    ],
)
def test_a_mistake_is_refused_before_any_work(run, arguments, message):
    Path("report.html").write_text("mine")
    assert message in run(f"audit {arguments}", status=2).err
    assert sorted(path.name for path in Path().iterdir()) == ["beasts.yaml", "report.html"]
    assert Path("report.html").read_text() == "mine"
