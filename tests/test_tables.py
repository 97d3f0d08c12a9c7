import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bonmot import InputError
from bonmot.tables import read_table, read_text

ROWS = [{"concept": "café", "property": "warm, cozy"}, {"concept": "car", "property": ""}]


@pytest.mark.parametrize(
    "raw",
    [
        'concept,property\ncafé,"warm, cozy"\ncar,\n'.encode(),
        'concept,property\r\ncafé,"warm, cozy"\r\ncar\r\n'.encode("utf-8-sig"),
        "Concept;PROPERTY \n\ncafé;warm, cozy\n;\ncar;\n".encode("cp1252"),
        "Spring briefs\n\nconcept\tproperty\ncafé\twarm, cozy\ncar\t\n".encode("utf-16"),
    ],
)
def test_a_spreadsheet_export_reads_as_a_clean_file(tmp_path, raw):
    (tmp_path / "briefs.csv").write_bytes(raw)
    assert read_table(tmp_path / "briefs.csv", ["concept"], optional=["property"]) == ROWS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "It is empty"),
        ("product,quality\ncar,fast\n", "needs a header row with: concept"),
        ("concept,Concept\na,b\n", "two columns"),
        ("concept,about\ncar,fast, red\n", "more cells than the header"),
        ('concept,about\ncar,"fast and\nred\n', "Line 2 .* quotation mark"),
        ('concept,about\nbus,slow\ncar,"fast a', "Line 3 .* quotation mark"),
        ('concept,about\n"car,fast\nbus,slow\n', "Line 2 .* quotation mark"),
        ("PK\x03\x04\0\0", "not a text file"),
    ],
)
def test_an_ambiguous_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "briefs.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "briefs.csv", ["concept"])


def test_a_file_over_the_limit_is_refused(tmp_path):
    (tmp_path / "big.txt").write_text("x" * 11)
    with pytest.raises(InputError, match="over the limit"):
        read_text(tmp_path / "big.txt", max_bytes=10)


cells = st.text("abé ,;\"'\n|=", min_size=1, max_size=8).map(lambda text: f"x{text}y")


@given(st.lists(st.tuples(cells, cells), max_size=5), st.sampled_from(",;\t"))
def test_any_cells_survive_a_round_trip(tmp_path_factory, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("concept", "note"), *rows])
    path = tmp_path_factory.mktemp("table") / "rows.csv"
    path.write_bytes(text.getvalue().encode())
    assert [tuple(row.values()) for row in read_table(path, ["concept"])] == rows
