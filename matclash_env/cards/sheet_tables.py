"""Gone once its last user has moved."""

from matclash_env.files.spreadsheets import SHEET_SUFFIXES

__all__ = ["SHEET_SUFFIXES"]
