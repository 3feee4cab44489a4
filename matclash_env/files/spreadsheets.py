"""Telling a spreadsheet from other files."""

from pathlib import PurePath

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
TEXT_SUFFIXES = (*SHEET_SUFFIXES, ".tab", ".txt")
"""Of the files that may be a table in text."""
MAX_WORKBOOK_BYTES = 20_000_000


def is_named_as_sheet(name: str) -> bool:
    return PurePath(name).suffix.lower() in SHEET_SUFFIXES


def is_workbook(data: bytes) -> bool:
    """Whether it starts as a zip file or as one of Office's older files does."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
