"""Spreadsheets made in memory."""

import csv
import io
import zipfile

import openpyxl

from matclash_env.files.layering import FileContents


def text(rows, delimiter=",", encoding="utf-8"):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return FileContents("cards.csv", file.getvalue().encode(encoding))


def book(rows=(), edit=None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, its_rows in (sheets or {"Deck": rows}).items():
        sheet = workbook.create_sheet(name)
        for row in its_rows:
            sheet.append(row)
    if edit:
        edit(workbook.worksheets[-1])
    workbook.save(file := io.BytesIO())
    return FileContents("cards.xlsx", file.getvalue())


def rewritten(file, old, new, part="xl/worksheets/sheet1.xml"):
    """The workbook with some of its XML replaced, for what openpyxl does not write."""
    with (
        zipfile.ZipFile(io.BytesIO(file.data)) as source,
        zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        assert old in source.read(part)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new, name == part))
    return file._replace(data=data.getvalue())
