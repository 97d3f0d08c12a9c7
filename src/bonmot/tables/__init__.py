"""The one reader of users' text files and tables: CSV, TSV, JSON Lines and xlsx."""

from bonmot.tables.grids import WORKBOOK
from bonmot.tables.records import (
    Table,
    parse_table,
    plain_heading,
    read_table,
    spreadsheet_text,
    table_files,
)
from bonmot.tables.text import decoded, read_bytes, read_lines, read_text

__all__ = [
    "WORKBOOK", "Table", "decoded", "parse_table", "plain_heading", "read_bytes", "read_lines",
    "read_table", "read_text", "spreadsheet_text", "table_files",
]  # fmt: skip
