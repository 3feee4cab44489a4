"""`matclash check`, and the answers that every command takes."""

import json
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

import matclash_env
from matclash_app.cli import main
from sheet_files import book

BASE = [
    ["My set"],
    ["name_en", "Duplication", "like", "rules_text", "Art", "stand in"],
    ["Shot", 12, "takedown", "On Play:  Draw 1", "shot.png"],
    ["Out", 8, "escape", None, None, "x"],
    ["Total", 20],
]
PROMO = [["name", "count", "like"], ["Block", 4, "defense"]]
ANSWERS = (
    "--column name_en=name --column Duplication=count --column rules_text=ability --sheet Base --sheet Promo"
)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("set.xlsx").write_bytes(book(Base=BASE, Promo=PROMO, Old=PROMO, Notes=[["to do"]]).data)

    def run(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr()

    return run


def test_check_asks_all_its_questions_and_prints_no_document(run):
    printed = run("check folkstyle --config set.xlsx --json", status=2)
    assert printed.out == ""
    assert all(flag in printed.err for flag in ("name_en=name", "Duplication=count", "--sheet Base"))


def test_check_tells_how_a_sheet_was_read(run):
    printed = run(f"check folkstyle --config set.xlsx {ANSWERS} --json")
    document = json.loads(printed.out)
    assert [(card["name"], card["count"], card["where"]) for card in document["cards"]] == [
        ("Shot", 12, "sheet 'Base', row 3"),
        ("Out", 8, "sheet 'Base', row 4"),
        ("Block", 4, "sheet 'Promo', row 2"),
    ]
    assert [unused["where"] for unused in document["unused"]] == [
        "sheet 'Base', column E ('Art')",
        "sheet 'Base', row 1 ('My set')",
        "sheet 'Base', row 5 ('Total')",
        "sheet 'Old'",
        "sheet 'Notes'",
    ]
    assert document["cards"][0]["understood"] == ["on play: draw 1"]
    assert [finding["cards"] for finding in document["findings"] if finding["kind"] == "stand_in"] == [
        ["Out"]
    ]
    text = run(f"check folkstyle --config set.xlsx {ANSWERS}").out
    assert all(part in text for part in ("24 cards of 3 kinds", '"on play: draw 1"', "it is a total"))


def test_check_takes_every_games_own_config(run, game):
    document = json.loads(run(f"check {game} --json").out)
    assert (document["unused"], document["options"]) == ([], {})


def test_another_command_takes_the_answers_and_names_what_is_unused(run):
    printed = run(f"games folkstyle --config set.xlsx {ANSWERS} --json")
    columns = {"name_en": "name", "Duplication": "count", "rules_text": "ability"}
    with pytest.warns(matclash_env.InputWarning, match="not used"):
        config = matclash_env.read_sheet("folkstyle", "set.xlsx", columns, ["Base", "Promo"])
    assert json.loads(printed.out) == {"format": 1, **config}
    assert all(part in printed.err for part in ("'Art'", "'Total'", "'Old'", "'Notes'"))


def test_every_command_with_a_config_takes_answers(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    lines = capsys.readouterr().out.splitlines()
    names = [line.split()[0] for line in lines if line.startswith("    ") and line[4] != " "]
    assert {"check", "play", "serve", "audit"} <= set(names)
    for name in names:
        with pytest.raises(SystemExit):
            main([name, "--help"])
        shown = capsys.readouterr().out
        assert ("--config FILE" in shown) == ("--column" in shown) == ("--sheet" in shown), name


@pytest.mark.parametrize("config", ["", "--config wave1", "--config mine.yaml"])
def test_answers_need_a_spreadsheet(run, config):
    Path("mine.yaml").write_text("deck: {pin: 2}")
    assert "need a spreadsheet" in run(f"check folkstyle {config} --column Art=ignore", status=2).err


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.filterwarnings("ignore::matclash_env.InputWarning")
def test_a_sheet_that_libreoffice_has_saved(tmp_path):
    def saved(path, form):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [
            "soffice",
            profile,
            "--headless",
            "--convert-to",
            form,
            "--outdir",
            tmp_path / "saved",
            path,
        ]
        subprocess.run(command, check=True, capture_output=True, timeout=300)
        return tmp_path / "saved" / f"{path.stem}.{form.partition(':')[0]}"

    path, cards = tmp_path / "cards.xlsx", {"=Бросок": {"like": "takedown", "count": 4}}
    matclash_env.export_config("folkstyle", path, {"cards": cards, "rules": {"draws": 1}})
    expected = matclash_env.read_sheet("folkstyle", path)
    workbook = openpyxl.load_workbook(path)
    sheet = workbook["Cards"]
    sheet[f"B{sheet.max_row}"] = "=2*2"
    sheet.append(["Old Slam", 3, "takedown"])
    sheet[f"A{sheet.max_row}"].font = Font(strike=True)
    sheet.append(["All together", f"=SUM(B2:B{sheet.max_row})"])
    workbook.save(path)

    with pytest.raises(matclash_env.InputError, match=r"'Old Slam'\): it is struck out"):
        matclash_env.read_sheet("folkstyle", resaved := saved(path, "xlsx"))
    assert matclash_env.read_sheet("folkstyle", resaved, rows={"Old Slam": "ignore"}) == expected
    rows = dict.fromkeys(["Old Slam", "All together"], "ignore")
    as_text = saved(path, "csv:Text - txt - csv (StarCalc):59,34,34")  # With semicolons, in Windows-1251.
    assert matclash_env.read_sheet("folkstyle", as_text, rows=rows)["cards"] == expected["cards"]
