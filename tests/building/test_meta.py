"""`meta` from its command to its files, on a tiny pool of ScrapLords and on a user's own game."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest

import matclash_env
from army_game import Armies
from matclash_agents.evaluation.deck_lists import read_decks
from matclash_app.cli import main
from matclash_audit import build, meta
from matclash_audit.building import pilot
from matclash_audit.building.rules import deck_rules
from matclash_audit.metagame.limited import as_limited, limited_file
from matclash_audit.metagame.shipped import STORED, shipped_decks
from matclash_env import InputError
from matclash_env.files.layering import FileContents
from matclash_env.games.scraplords.rules.state import Way
from matclash_env.registry import load_game
from matclash_env.replay import play_back, read_replay

pytestmark = pytest.mark.filterwarnings("ignore:.*columns that are not used")
GEM = "<b>Gem</b>"
# The game ends before anyone can fight, and is won by the bounty items in the opening draws.
SHEET = "\n".join(
    [
        "name,type,count,value,bonus,notes,rules.turn_limit: 2",
        f"{GEM},bounty_item,2,3,,my favourite",
        *(f"dud {letter},ammo,2,,1," for letter in "abcdefg"),
    ]
)
TINY = {"config": "pool.csv", "size": 20, "bot": "random", "quick": True, "effort": 0.01, "workers": 1}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, forget_registered_games):
    monkeypatch.chdir(tmp_path)
    Path("pool.csv").write_text(SHEET)
    matclash_env.register(Armies)


def placeless(result):
    return json.dumps(result).replace(json.dumps(str(Path(result["report"]).parent))[1:-1], "")


def test_the_command_finds_the_needed_card_and_bans_it_in_the_users_sheet(capsys):
    line = (
        "meta scraplords --config pool.csv --out out --size 20 --bot random --quick --effort 0.1 --workers 1"
    )
    assert main([*line.split(), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result == json.loads(Path("out/meta.json").read_text())
    assert result["verdict"]["level"] == "warning"
    assert all((deck[GEM], sum(deck.values())) == (4, 20) for deck in result["decks"])
    assert sum(result["shares"]) == pytest.approx(1)
    [needed] = [one for one in result["findings"] if one["kind"] == "needed_card"]
    assert (needed["cards"], needed["severity"]) == ([GEM], "warning")
    assert (result["mend"]["limits"], result["mend"]["proved"]) == ({GEM: 0}, True)

    with Path(result["mend"]["config"]).open(newline="") as file:
        gem = next(csv.DictReader(file))
    assert (gem["name"], gem["notes"], gem["limit"]) == (GEM, "my favourite", "0")
    written = read_decks(load_game("scraplords", "pool.csv"), result["paths"])
    assert [deck.counts for deck in written] == result["decks"]
    for path in [*result["replays"], needed["replay"]]:
        playback = play_back(read_replay(path))
        assert (playback.failures, playback.view["result"]["winner"]) == ([], 0)
    page = Path(result["report"]).read_text()
    assert GEM not in page
    assert "&lt;b&gt;Gem" in page

    with pytest.raises(InputError, match="would be replaced by the result"):
        meta("scraplords", "out", **TINY | {"config": "out/limited.csv"})
    Path(result["paths"][0]).write_text("deck: {dud a: 20}")
    with pytest.raises(InputError, match="is not as an earlier run left it"):
        meta("scraplords", "out", **TINY)


@pytest.mark.slow
def test_a_stopped_run_goes_on_to_the_same_result_and_replaces_only_its_own(monkeypatch):
    jobs, play = [], pilot._play
    monkeypatch.setattr(pilot, "_play", lambda *job: jobs.append(1) or play(*job))
    whole, whole_jobs = meta("scraplords", "out", **TINY), len(jobs)
    Path("out/notes.txt").write_text("mine")

    def stop(done, doing):
        if done > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        meta("scraplords", "out", **TINY, on_progress=stop)
    assert json.loads(Path("out/meta.json").read_text()) == whole
    assert whole_jobs < len(jobs) < 2 * whole_jobs
    shown = []
    assert meta("scraplords", "out", **TINY, on_progress=lambda done, doing: shown.append(done)) == whole
    assert len(jobs) == 2 * whole_jobs
    assert (shown, shown[-1]) == (sorted(shown), 1)
    left = {path.relative_to("out").as_posix() for path in Path("out").rglob("*") if path.is_file()}
    assert left - {".meta.lock"} == {*whole["files"], "meta.json", "notes.txt"}


@pytest.mark.parametrize(
    ("game", "changes", "message"),
    [
        ("folkstyle", {"config": None}, "both players draw from one shared deck"),
        ("scraplords", {"size": 32}, "only one deck has 32 cards of this pool"),
        ("scraplords", {"size": 33}, "too few for a deck of 33"),
        ("scraplords", {"copies": 0}, "copies"),
        ("scraplords", {"effort": 99}, "effort: expected a number"),
        ("scraplords", {"bot": "nobody"}, "bot 'nobody' is no file"),
    ],
)
def test_what_cannot_be_searched_is_refused_before_any_folder_is_made(game, changes, message):
    with pytest.raises(InputError, match=message):
        meta(game, "out", **TINY | changes)
    assert not Path("out").exists()


@pytest.mark.parametrize("name", ["meta.html", "meta.json", "limited.csv", "meta-decks/1-mine.yaml"])
def test_a_users_file_in_the_way_is_kept(name):
    (path := Path("out", name)).parent.mkdir(parents=True)
    path.write_text("mine")
    with pytest.raises(InputError, match="is not as an earlier run left it"):
        meta("scraplords", "out", **TINY)
    assert path.read_text() == "mine"


def test_a_limit_does_not_pass_to_a_card_that_is_like_the_limited_one():
    text = "cards:\n  boss: {like: rivet_rat, count: 0}  # new\n  twin: {like: boss, count: 0}\n"
    file = FileContents("pool.yaml", text.encode())
    data = limited_file(as_limited(file), load_game("scraplords", file), {"boss": 1})
    most = deck_rules(load_game("scraplords", file._replace(data=data)))[1]
    assert (most["boss"], most["twin"], b"# new" in data) == (1, 4, True)


@pytest.mark.parametrize(
    ("winner", "turn", "is_early"), [(0, 5, True), (0, 6, False), (0, 7, False), (1, 4, True), (1, 5, False)]
)
def test_a_win_is_early_until_the_loser_has_begun_a_third_turn(winner, turn, is_early):
    game = load_game("scraplords")
    states = np.zeros(2, game.core.state)
    states["first"], states["winner"], states["turn"] = [0, 1], [winner, 1 - winner], turn
    states["won"][1, 0, Way.DUEL] = 1
    early, no_duel = game.hollow_wins(states).values()
    assert (early.tolist(), no_duel.tolist()) == ([is_early] * 2, [True, False])


def test_the_stored_decks_are_legal_and_only_for_our_own_pools():
    for name in json.loads(STORED.read_text())["scraplords-v0"]:
        game = load_game("scraplords", name)
        (size, most), decks = deck_rules(game), shipped_decks(game)
        assert sum(deck["share"] for deck in decks) == pytest.approx(1, abs=0.001)
        assert {sum(deck["counts"].values()) for deck in decks} == {size}
        assert all(count <= most[card] for deck in decks for card, count in deck["counts"].items())
    assert shipped_decks(load_game("scraplords", "pool.csv")) == shipped_decks(load_game("folkstyle")) == []


ARMIES = {"bot": "heuristic", "quick": True, "effort": 0.5, "workers": 1}


@pytest.mark.slow
def test_a_combination_in_a_users_own_game_is_found_and_ended():
    result = meta("armies", "out", config={"treasure": 30}, **ARMIES)
    worst = result["findings"][0]
    assert (worst["kind"], worst["severity"], worst["cards"]) == ("combination", "warning", ["key", "lock"])
    assert "The second pilot confirms it." in worst["summary"]
    assert result["names"][0] == "Key + Lock"
    assert "dud" in result["unwanted"]
    [(card, _)] = result["mend"]["limits"].items()
    assert (card in worst["cards"], result["mend"]["proved"], result["mend"]["config"]) == (True, True, None)
    rival = build("armies", result["paths"][:1], config={"treasure": 30}, effort=0.2, workers=1)
    assert rival["win_rate"] < 0.57


@pytest.mark.slow
def test_an_early_win_is_hunted_though_the_best_decks_do_not_go_for_it():
    result = meta("armies", "out", config={"spies_to_win": 3}, **ARMIES)
    [early] = [one for one in result["findings"] if one["kind"] == "no_game"]
    assert (early["cards"], early["deck"]["spy"], early["severity"]) == (["spy"], 4, "warning")
    assert "before the opponent's third turn" in early["title"]
    assert "spy" in result["unwanted"]
    assert play_back(read_replay(early["replay"])).view["result"] == {"winner": 0, "how": "plot"}


@pytest.mark.slow
def test_a_game_with_no_bot_gets_a_pilot_and_any_workers_give_one_result():
    settings = ARMIES | {"config": {"is_heuristic_sound": 0}, "bot": None, "effort": 0.04}
    here, spread = (meta("armies", f"out{n}", **settings | {"workers": n}) for n in (1, 2))
    assert here["pilots"]["tuning"][0]["against_the_last"]["interval"][0] > 0.5
    assert Path(here["checkpoint"]).is_file()
    for result in (here, spread):
        del result["files"]["meta-bot.safetensors"]  # Its header is written in any order.
    assert placeless(here) == placeless(spread)
