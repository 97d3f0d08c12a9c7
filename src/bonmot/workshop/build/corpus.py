"""Turn text sources into passages, and passages into shards of a size that one task can parse."""

import gzip
import hashlib
import html
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, cast

from bonmot.errors import InputError

# Two seconds of parsing, which is the longest that a core stands idle at the end.
SHARD_WORDS = 20_000
TEXT_SUFFIXES = (".txt", ".md", ".txt.gz")
# The parser's memory grows with the length of a passage.
LONGEST_PASSAGE = 2_000
OPENING_BYTES = 1 << 20

_SPLIT_CLITIC = re.compile(r" (n't|'s|'re|'ve|'ll|'m|'d)\b")
_SPACE_BEFORE = re.compile(r" ([,.;:!?)])(?= |$)")
_SENTENCE_END = re.compile(r"[.!?][\"')]* ")
_QUOTES = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "`": "'", "_": " ", "\0": " "})
# Byte-order marks, soft hyphens, zero-width characters, DOS's end of file and terminal colours.
_INVISIBLE = re.compile(r"[\ufeff\xad\u200b-\u200f\u2060\x1a]|\x1b\[[\d;]*m")


def tidy(text: str) -> str:
    """Undo the spacing of pre-tokenised corpora, which the parser was not trained on."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    text = " ".join(text.translate(_QUOTES).replace("''", '"').split())
    text = _SPLIT_CLITIC.sub(r"\1", text).replace("( ", "(").replace("' s ", "'s ")
    return _SPACE_BEFORE.sub(r"\1", text)


def _open(path: Path, mode: str, **options: Any) -> IO[Any]:
    opener: Any = gzip.open if path.suffix.lower() in {".gz", ".dz"} else open
    return cast(IO[Any], opener(path, mode, **options))


def lines(path: Path, encoding: str = "utf-8-sig") -> Iterator[str]:
    with _open(path, "rt", encoding=encoding, errors="replace") as file:
        # A limit on the line keeps a file with no line breaks out of memory.
        yield from iter(lambda: file.readline(1 << 20), "")


def paragraphs(path: Path, encoding: str = "utf-8-sig") -> Iterator[str]:
    """Join hard-wrapped lines. A blank line ends a paragraph, as does a sentence in a long one."""
    held: list[str] = []
    length = 0
    for line in lines(path, encoding):
        line = line.strip()
        held.append(line)
        length += len(line)
        ended = length > 400 and line.endswith((".", "!", "?"))
        if not line or ended or length > 10 * LONGEST_PASSAGE:
            yield " ".join(held)
            held, length = [], 0
    yield " ".join(held)


def _pieces(passage: str) -> Iterator[str]:
    start = 0
    while len(passage) - start > LONGEST_PASSAGE:
        limit = start + LONGEST_PASSAGE
        end = _SENTENCE_END.search(passage, start + LONGEST_PASSAGE // 2, limit)
        cut = end.end() if end else max(passage.rfind(" ", start + 1, limit), 0) or limit
        yield passage[start:cut].strip()
        start = cut
    if rest := passage[start:].strip():
        yield rest


def write_shards(passages: Iterable[str], folder: Path, words: int = SHARD_WORDS) -> list[Path]:
    """Each shard is named for its content, so that a second run finds the first one's work."""
    folder.mkdir(parents=True, exist_ok=True)
    shards: list[Path] = []
    held: list[str] = []
    size = 0

    def flush() -> None:
        text = "\n".join(held).encode()
        path = folder / f"{hashlib.sha256(text).hexdigest()[:20]}.txt"
        path.write_bytes(text)
        shards.append(path)
        held.clear()

    for passage in passages:
        for piece in _pieces(tidy(passage)):
            held.append(piece)
            size += piece.count(" ") + 1
            if size >= words:
                flush()
                size = 0
    if held:
        flush()
    return shards


def text_files(paths: Iterable[Path], but: Iterable[Path] = ()) -> list[Path]:
    """The files given, and the text files in the folders given, except those in `but`."""
    skipped = [folder.resolve() for folder in but]
    files = []
    for path in paths:
        if not path.exists():
            raise InputError(f"{path} does not exist.")
        inside = [
            file
            for file in sorted(path.rglob("*"))
            if file.name.lower().endswith(TEXT_SUFFIXES)
            and file.is_file()
            and not any(map(file.resolve().is_relative_to, skipped))
        ]
        if path.is_dir() and not inside:
            raise InputError(f"{path} holds no file ending in {', '.join(TEXT_SUFFIXES)}.")
        files += inside or [path]
    return list(dict.fromkeys(file.resolve() for file in files))


def _encoding(path: Path) -> str:
    """Going by the opening, since a corpus may be too large to read whole."""
    from bs4.dammit import UnicodeDammit

    with _open(path, "rb") as file:
        opening = file.read(OPENING_BYTES)
    if not opening:
        return "utf-8"
    if len(opening) == OPENING_BYTES and b"\0" not in opening:
        opening = opening.rpartition(b" ")[0]  # so as not to end within a character
    guess = UnicodeDammit(opening, user_encodings=["utf-8", "windows-1252"])
    if "\0" in (guess.unicode_markup or ""):
        raise InputError(f"{path} is not plain text. Save it as text, in UTF-8.")
    return guess.original_encoding or "utf-8"


def own_passages(files: Iterable[Path]) -> Iterator[str]:
    for path in files:
        try:
            yield from paragraphs(path, _encoding(path))
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"Cannot read {path}: {error}.") from error


def _framenet(corpora: Path) -> Iterator[str]:
    seen: set[str] = set()  # one sentence often illustrates several words
    for path in sorted(corpora.glob("framenet_v17/lu/*.xml")):
        for text in re.findall(r"<text>(.*?)</text>", path.read_text("utf-8")):
            if text not in seen:
                seen.add(text)
                yield html.unescape(text).replace("`", " ").replace('"', " ")


def _glosses(corpora: Path) -> Iterator[str]:
    for path in sorted(corpora.glob("wordnet2021/data.*")):
        for line in lines(path):
            for part in line.partition(" | ")[2].split(";"):
                if (part := part.strip(' "\n')).count(" ") >= 2:
                    yield f"{part}."


def _gcide(path: Path) -> Iterator[str]:
    """Definitions and quotations, less headwords, etymologies, credits and obsolete senses."""
    for entry in re.split(r"\n\s*\n", "".join(lines(path))):
        if "[Obs." in entry or "Chaucer" in entry or "[WordNet" in entry:
            continue
        entry = re.sub(r"(?m)^\S.*$", " ", entry)
        for _ in range(2):
            entry = re.sub(r"\[[^\[\]]*\]|\([^()]*\)", "", entry)
        entry = re.sub(r"^[^\[]*\]|--[A-Z].*|^\s*(\d+\.|Note:|Usage:|Syn:)|[{}*]", " ", entry)
        if len(entry.split()) >= 5 and "\\" not in entry:
            yield entry


def default_passages(corpora: Path, gcide: Path) -> Iterator[Iterable[str]]:
    """The default corpus, one source at a time. docs/credits.md gives each one's terms."""

    def each_line(*patterns: str, drop: str = "$^") -> Iterator[str]:
        for pattern in patterns:
            for path in sorted(corpora.glob(pattern)):
                yield from (re.sub(drop, " ", line) for line in lines(path))

    yield _framenet(corpora)
    yield _glosses(corpora)
    yield each_line("movie_reviews/*/*.txt", "subjectivity/*.5000", "sentence_polarity/rt-*")
    yield each_line("abc/*.txt", "europarl_raw/english/*.en")
    yield each_line("state_union/*.txt", "inaugural/*.txt")
    yield each_line("masc_tagged/*/*", drop=r"_\S+")
    yield each_line("pros_cons/Integrated*.txt", drop=r"</?(Pros|Cons)>")
    yield each_line("product_reviews_?/[!R]*.txt", drop=r"^.*##|^\[t\]|^\*.*")
    yield each_line("webtext/overheard.txt", "webtext/wine.txt", drop=r"^[^:]{1,40}:|\*+")
    for path in sorted(corpora.glob("gutenberg/*.txt")):
        if not path.name.startswith("shakespeare"):  # First Folio spelling
            yield (re.sub(r"\d+:\d+", " ", text) for text in paragraphs(path))
    yield _gcide(gcide)
    yield each_line("comparative_sentences/labeled*.txt", drop=r"^(\*|<|\d_).*")
    yield each_line("shakespeare/*.xml", drop=r"<(?!LINE).*|</?LINE>")
