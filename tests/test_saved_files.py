"""Files as they are really saved, and files past a limit."""

import zipfile

import pytest
from openpyxl import Workbook

from bonmot import InputError
from bonmot.headline.feeds import read_stories
from bonmot.knowledge.book import Book, load_book
from bonmot.knowledge.book.files import SHIPPED, book_files, read_rows
from bonmot.tables import grids, parse_table, read_table

ROWS = [{"concept": "car", "about": "fast"}, {"concept": "bus", "about": "slow " * 30 + "going"}]
CLEAN = f"concept,about\ncar,fast\nbus,{ROWS[1]['about']}\n"


@pytest.mark.parametrize(
    "text",
    [
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("fast", "\x1b[32mfast\x1b[0m"),
        CLEAN.replace("fast", "fa\0st"),
        CLEAN.replace("fast", '"fast'),
        CLEAN.replace("\n", "," * 3000 + "\n"),
    ],
    ids=["fenced", "colored", "a NUL", "an open quotation mark", "empty columns"],
)
def test_litter_is_passed_over(text):
    assert parse_table("a", text.encode(), ["concept"]).rows == ROWS


def test_a_stray_quotation_mark_swallows_no_other_row():
    raw = b'id\ttext\tstars\n1\t"Cut off\n2\t"Big" it is\t4\n3\t"Two\nlines"\t5\n4\tFine\t3\n'
    table = parse_table("a", raw, ["text"])
    assert [row["text"] for row in table.rows] == ["Cut off", "Big it is", "Two\nlines", "Fine"]
    assert table.numbers == [2, 3, 4, 5]


def workbook(path, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


def test_stories_come_from_a_workbook_too(tmp_path):
    path = workbook(tmp_path / "news.xlsx", [["Title"], ["Ferry fares frozen"]])
    assert [story.title for story in read_stories(str(path))] == ["Ferry fares frozen"]


def test_a_book_from_a_spreadsheet_reads_as_a_clean_one(tmp_path):
    def frames_and_products(frame, product):
        (tmp_path / "frames.csv").write_text(f"quality,needs,tone,image,text\n{frame}", "utf-8")
        (tmp_path / "products.toml").write_text(product, "utf-8", newline="")
        load_book(tmp_path)
        own = Book([tmp_path])
        return own.frames, own.product("kiosk")

    assert frames_and_products(
        "Cozy.,Place,WARM,a\xa0nest,It’s your\xa0{scene}.",
        '[kiosk]\rtraits\xa0= "Place"\rthing = "a ship’s\xa0kiosk"',
    ) == frames_and_products(
        "cozy,place,warm,a nest,It's your {scene}.",
        '[kiosk]\ntraits = "place"\nthing = "a ship\'s kiosk"',
    )


def test_the_shipped_book_needs_no_more_than_its_quick_reader():
    for path in (path for path in book_files(SHIPPED) if path.suffix != ".toml"):
        rows = read_rows(path, ())
        assert rows == read_table(path, list(rows[0])), path


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"a\n1\n2\n3\n" + b'"never read', "limit of 2 rows"),
        (b'{"a": 1}\n' * 3 + b"never read", "limit of 2 rows"),
        (b"a\n" + b"\n" * 1_100_000, "limit of 2 rows"),
        (b"a," + b",".join(b"c%d" % n for n in range(2000)), "2,001 columns"),
        (b'{"a": 1, ' + b",".join(b'"c%d": 1' % n for n in range(2000)) + b"}", "2,001 columns"),
        (b'{"a":' * 99_999, "not a JSON object"),
    ],
    ids=["rows", "objects", "blank rows", "columns", "keys", "depth"],
)
def test_a_table_is_refused_as_soon_as_it_passes_a_limit(raw, message):
    with pytest.raises(InputError, match=message):
        parse_table("a", raw, ["a"], most_rows=2)


def test_a_workbook_is_measured_before_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(grids, "MOST_UNZIPPED", 1_000_000)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("xl/sheet.xml", " " * 1_000_001)
    with pytest.raises(InputError, match="unpacks to over the limit of 1 MB"):
        read_table(tmp_path / "a.xlsx")
