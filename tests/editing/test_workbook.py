"""Setting cells of a workbook, in the forms in which spreadsheet programs store them."""

import io
import re
import shutil
import subprocess
import zipfile

import openpyxl
import pytest

from matclash_env import InputError
from matclash_env.editing.formulas import affected
from matclash_env.editing.workbook import edited_workbook

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
SHEET = "xl/worksheets/sheet1.xml"
EXTRAS = {"xl/media/photo.webp": b"RIFF not a picture that Pillow knows", "xl/drawings/box.xml": b"<box/>"}


def book(rows, after="", prefix=""):
    """As Excel saves one: with stored values, and a list of the cells that hold formulas."""
    sheet = f"<worksheet><dimension ref='A1:C3'/><sheetData>{rows}</sheetData>{after}</worksheet>"
    sheet = re.sub(r"<(/?)", rf"<\1{prefix}", sheet)
    declared = f'worksheet xmlns{f":{prefix[:-1]}" if prefix else ""}="{MAIN}"'

    def links(*kinds):
        listed = [f'<Relationship Id="{k}" Type="{LINKS}/{k}" Target="{to}"/>' for k, to in kinds]
        return f'<Relationships xmlns="{PACKAGE}/relationships">{"".join(listed)}</Relationships>'

    kinds = {"xl/workbook.xml": "sheet.main", SHEET: "worksheet", "xl/calcChain.xml": "calcChain"}
    types = [f'<Override PartName="/{path}" ContentType="{TYPE}.{k}+xml"/>' for path, k in kinds.items()]
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types">{"".join(types)}</Types>',
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": links(("worksheet", f"/{SHEET}"), ("calcChain", "calcChain.xml")),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>'
        '<sheet name="Cards" sheetId="1" r:id="worksheet"/></sheets></workbook>',
        SHEET: sheet.replace("worksheet", declared, 1),
        "xl/calcChain.xml": f'<calcChain xmlns="{MAIN}"><c r="B2" i="1"/></calcChain>',
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in (parts | EXTRAS).items():
            archive.writestr(path, content)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def cells_of(data, values=False):
    sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=values)["Cards"]
    return {cell.coordinate: cell.value for row in sheet for cell in row if cell.value is not None}


def at(*addresses):
    return [("Cards", *openpyxl.utils.coordinate_to_tuple(address)) for address in addresses]


def edit(data, read=(), **cells):
    return edited_workbook(data, dict(zip(at(*cells), cells.values(), strict=True)), set(at(*read)))


def test_only_the_cell_changes():
    drop_down = '<dataValidations><dataValidation sqref="A1"/></dataValidations>'
    data = book('<row r="1"><c r="A1" s="0"><v>8</v></c><c r="B1" t="b"><v>1</v></c></row>', drop_down)
    before, after = parts_of(data), parts_of(edit(data, A1=2, B1=False)[0])
    assert after == before | {SHEET: before[SHEET].replace(b">8<", b">2<").replace(b">1<", b">0<")}


@pytest.mark.parametrize("prefix", ["", "x:"])
def test_a_new_cell_goes_in_its_place_and_text_stays_text(prefix):
    data = book('<row spans="1:3"><c><v>1</v></c><c r="C1"><v>3</v></c></row>', prefix=prefix)
    data, _ = edit(data, E1="=<b>&", B1=True, D1=0.5)
    assert cells_of(data) == {"A1": 1, "B1": "yes", "C1": 3, "D1": 0.5, "E1": "=<b>&"}
    assert re.findall(r'r="(\w1)"', parts_of(data)[SHEET].decode()) == ["B1", "C1", "D1", "E1"]
    assert b'ref="A1:E1"' in parts_of(data)[SHEET]


FORMULAS = (
    '<row r="1"><c r="A1"><v>4</v></c><c r="B1"><f t="shared" si="0" ref="B1:B2">A1+1</f><v>5</v></c></row>'
    '<row r="2"><c r="A2"><v>6</v></c><c r="B2"><f t="shared" si="0"/><v>7</v></c></row>'
    '<row r="3"><c r="A3"><f>SUM(A1:A2)</f><v>10</v></c><c r="B3"><f>SUM(B1:B2)</f><v>12</v></c></row>'
)
CARDS = ("A1", "A2", "B1", "B2")


def test_a_total_keeps_its_formula_and_shows_no_stale_value():
    data, lost = edit(book(FORMULAS), CARDS, B2=1)
    assert cells_of(data)["B3"] == "=SUM(B1:B2)"
    assert cells_of(data, values=True) == {"A1": 4, "B1": 5, "A2": 6, "B2": 1, "A3": 10}
    assert b'fullCalcOnLoad="1"' in parts_of(data)["xl/workbook.xml"]
    assert lost == at("B2")
    assert [name for name, part in parts_of(data).items() if b"calcChain" in part] == []


def test_a_card_whose_formula_reads_an_edited_cell_keeps_its_number_and_no_other_loses_its_formula():
    data, lost = edit(book(FORMULAS), CARDS, A1=2)
    assert cells_of(data) == {
        "A1": 2,
        "B1": 5,
        "A2": 6,
        "B2": "=A2+1",
        "A3": "=SUM(A1:A2)",
        "B3": "=SUM(B1:B2)",
    }
    assert cells_of(data, values=True)["B3"] == 12
    assert lost == at("B1")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_works_out_the_new_totals(tmp_path):
    (tmp_path / "mended.xlsx").write_bytes(edit(book(FORMULAS), CARDS, A1=2, B2=1)[0])
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "csv", "mended.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=300)
    assert (tmp_path / "mended.csv").read_text().split() == ["2,5", "6,1", "8,6"]


def test_cards_that_shared_a_merged_cell_each_keep_its_value_and_other_merges_stay():
    rows = "".join(f'<row r="{n}"><c r="A{n}"><v>{n}</v></c></row>' for n in (2, 3))
    merged = '<mergeCells count="2"><mergeCell ref="B1:B1048576"/><mergeCell ref="C1:D1"/></mergeCells>'
    data = book(f'<row r="1"><c r="B1"><v>7</v></c><c r="C1"><v>1</v></c></row>{rows}', merged)
    data, _ = edit(data, ["B1", "B2", "B3", "C1"], B2=9, C1=2)
    assert cells_of(data) == {"B1": 7, "C1": 2, "A2": 2, "B2": 9, "A3": 3, "B3": 7}
    assert b'<mergeCells count="1"><mergeCell ref="C1:D1"/></mergeCells>' in parts_of(data)[SHEET]


def test_a_cell_that_an_array_formula_fills_is_refused():
    rows = '<row><c><f t="array" ref="A1:A2">C1:C2</f><v>1</v></c></row><row><c><v>2</v></c></row>'
    with pytest.raises(InputError, match="sheet 'Cards', cell A2, is filled by an array formula"):
        edit(book(rows), ["A1", "A2"], A2=5)


@pytest.mark.parametrize(
    ("formula", "moves"),
    [
        ("'Bob''s cards'!$B$2*2", True),
        ("SUM('bob''s cards'!B:B)", True),
        ("SUM('Bob''s cards'!2:3)", True),
        ("Counts", True),
        ('INDIRECT("B"&2)', True),
        ("SUM(Table1[Qty])", True),
        ("B2", False),
        ("Table1[[#This Row],[Qty]]", False),
        ("'Bob''s cards'!C2:D9&\"B2\"", False),
        ("Costs", False),
    ],
)
def test_which_formulas_a_cell_reaches(formula, moves):
    names = {"counts": "'Bob''s cards'!$B$2:$B$9", "costs": "Notes!$C$1"}
    formulas = {("Notes", 1, 1): "A2+1", ("Notes", 2, 1): formula}
    assert affected([("Bob's cards", 2, 2)], formulas, names, ()) == (set(formulas) if moves else set())
