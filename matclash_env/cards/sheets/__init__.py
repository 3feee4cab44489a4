"""Spreadsheets of cards. Every filled row, column and sheet is used, shown as unused, or asked about."""
